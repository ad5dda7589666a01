/* Turns a user's input into frame states: anchors, and the telescope on its mount or in the hands.
 * Pure, and needs only libc, so that replay and live sessions share it. */
#pragma once

#include "bench/rig/spyglass.h"

typedef struct {
    bool mounted;
    Anchor to;
    Pose anchor_from_eyepiece;
} Mount;

/* Plain data with no pointers: it travels to a headset. Start from RIG_INFO_DEFAULT. */
typedef struct {
    bool has_telescope;
    float telescope_length_m;
    Mount mount;
    Pose resting_hand; /* body_from_grip of a right hand that was never tracked; the left mirrors it */
    SpyglassInfo spyglass;
} RigInfo;

/* No telescope. */
extern const RigInfo RIG_INFO_DEFAULT;

typedef struct {
    RigInfo info;
    Spyglass spyglass;
    int64_t next_step; /* step N is at N / step_hz seconds */
    InputStream inputs;
} Rig;

Rig rig_start(const RigInfo *info);

/* For live use: call it once a frame, with the input and eyes in the world's space. Time may count from anywhere,
 * but never runs backwards; the state's counts from the first call. The solver's steps fall at fixed times whenever
 * frames come, so a recording of these inputs replays to the same states. */
RigEvents rig_advance(Rig *rig, const Input *input, const Eye eyes[EYE_COUNT], FrameState *state);

/* Input that is known at all times, which are asked for in order. */
typedef Input InputSource(void *context, double time_s);

/* What rig_advance and replay are made of: runs the solver up to `now`, whose time counts from step 0. */
RigEvents rig_run(Rig *rig, InputSource *source, void *context, const Input *now, const Eye eyes[EYE_COUNT],
                  FrameState *state);

Pose rig_resting_hand(const RigInfo *info, Pose body, int side);

typedef enum { TELESCOPE_SHUT, TELESCOPE_IN_HAND, TELESCOPE_AT_EYE, TELESCOPE_USE_COUNT } TelescopeUse;

/* For sorting frames in results. A mounted telescope that is away from the eyes counts as in the hand. */
TelescopeUse telescope_use(const FrameState *state);
const char *telescope_use_name(TelescopeUse use);
