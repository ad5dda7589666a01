/* Turns a user's input into frame states: anchors, and the telescope on its mount or in the hands.
 * Pure, and needs only libc, so that replay and live sessions share it. */
#pragma once

#include "bench/trace/trace.h"
#include "passes/frame_state.h"

typedef struct {
    bool mounted;
    Anchor to;
    Pose anchor_from_eyepiece;
} Mount;

/* Plain data with no pointers: it travels to a headset. */
typedef struct {
    bool has_telescope;
    float telescope_length_m;
    Mount mount;
} RigInfo;

typedef enum { TELESCOPE_SHUT, TELESCOPE_IN_HAND, TELESCOPE_AT_EYE, TELESCOPE_USE_COUNT } TelescopeUse;

/* For sorting frames in results. A mounted telescope that is away from the eyes counts as in the hand. */
TelescopeUse telescope_use(const FrameState *state);
const char *telescope_use_name(TelescopeUse use);
