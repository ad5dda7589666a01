/* Measures the spyglass at the eye: its jitter under tremor, and its lag in a turn. */
#pragma once

#include "bench/rig/rig.h"

enum { STEADINESS_HZ = 72, TREMOR_LIMIT = 64, TREMOR_FRAME_LIMIT = 30 * STEADINESS_HZ };

/* How far a pose is from its own smoothed path. */
typedef struct {
    vec3s shift, turn;
} Wobble;

/* Of a hand, and of the head at the same time. */
typedef struct {
    Wobble hand[TREMOR_FRAME_LIMIT], head[TREMOR_FRAME_LIMIT];
    size_t frame_count;
} Tremor;

/* Every stretch of a second or more in which a hand of the recording is held nearly still, up to TREMOR_LIMIT.
 * Exits if the recording cannot be read. */
size_t tremors_in(const char *path, Tremor *tremors);

RigInfo unstabilised_info(void);

/* The eye's joint alone: what lag is left is the tremor's own. */
RigInfo undamped_info(void);

/* Root-mean-square movement from one frame to the next, in degrees from the eye. Directions are the world's, so
 * the head's own turning is left out. */
typedef struct {
    double picture_deg; /* of what the lens shows, at the default 4x and tracking of 0.75 */
    double rim_deg;     /* of the lens itself */
} Jitter;

/* `picture_deg` may be nullptr; it receives where the picture is, sideways, in each frame of the first tremor. */
Jitter measure_jitter(const RigInfo *info, const Tremor *tremors, size_t count, int hand_count, double *picture_deg);

/* The hands swing the tube to the left about the eye, starting and stopping smoothly, and then stay for a second. */
typedef struct {
    float angle_deg, seconds;
    int hand_count;
    bool with_head;
    bool about_fist;      /* the right hand turns where it is */
    const Tremor *tremor; /* may be nullptr; it plays to and fro, from three seconds before the turn */
    size_t tremor_start;
} Swing;

/* Behind the intended swing, from a tenth of it until the aim is at nine tenths. A lead counts as no lag. */
typedef struct {
    double worst_s, average_s;
} Lag;

typedef struct {
    Lag lag;
    double overshoot_deg; /* the most that the aim goes past its end */
    double unsettled_deg; /* the furthest that the aim is from its end, once a quarter of a second has passed */
} Following;

/* `aims_deg` may be nullptr; it receives the aim in each frame. */
Following measure_swing(const RigInfo *info, Swing swing, double *aims_deg);

/* The mean lag when the swing comes at each half second of each tremor. */
Lag mean_lag(const RigInfo *info, Swing swing, const Tremor *tremors, size_t count);
