/* Measures the spyglass at the eye: its jitter under tremor, and its lag in a turn. */
#pragma once

#include "bench/rig/rig.h"

enum { STEADINESS_HZ = 72, TREMOR_LIMIT = 16, TREMOR_FRAME_LIMIT = 30 * STEADINESS_HZ };

/* How far a pose is from its own smoothed path. */
typedef struct {
    vec3s shift, turn;
} Wobble;

/* Of a hand, and of the head at the same time. */
typedef struct {
    Wobble hand[TREMOR_FRAME_LIMIT], head[TREMOR_FRAME_LIMIT];
    size_t frame_count;
} Tremor;

/* Every stretch of a second or more in which a hand of the recording is held nearly still, up to TREMOR_LIMIT. */
size_t tremors_in(const char *path, Tremor *tremors);

/* Root-mean-square movement from one frame to the next, in degrees from the eye. Directions are the world's, so
 * the head's own turning is left out. */
typedef struct {
    double picture_deg; /* of what the lens shows, at the default 4x and tracking of 0.75 */
    double rim_deg;     /* of the lens itself */
} Jitter;

/* `picture_deg` may be NULL; it receives where the picture is, sideways, in each frame of the first tremor. */
Jitter measure_jitter(const RigInfo *info, const Tremor *tremors, size_t count, int hand_count, double *picture_deg);

typedef struct {
    double hands_deg, aim_deg;
} TurnSample;

enum { TURN_FRAMES = 2 * STEADINESS_HZ };

/* The hands swing the tube about the eye for a second, starting and stopping smoothly. Returns how much later than
 * the hands the aim passes each angle: the worst, from a tenth of the turn to nine tenths. `samples` may be NULL. */
double measure_lag_s(const RigInfo *info, float turn_deg, int hand_count, bool with_head, TurnSample *samples);
