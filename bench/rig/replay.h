/* A trace, resampled to the headset's rate and played through the rig. Frame N is the same on every machine. */
#pragma once

#include "bench/rig/headset.h"
#include "bench/rig/rig.h"

/* How a scene places a trace, and the hand motion that it lays over it. */
typedef struct {
    bool has_start;
    vec3s start_position;
    float start_yaw_deg;
} Staging;

typedef struct {
    const Trace *trace; /* with no rows, the head stands at the start */
    const Headset *headset;
    const RigInfo *rig;
    const Staging *staging;
} Replay;

/* At least one. */
uint32_t replay_frame_count(const Replay *replay);

/* Fills states[i] with frame frames[i]. They may come in any order and repeat; past the end, the last pose holds. */
void replay_frames(const Replay *replay, const uint32_t *frames, size_t count, FrameState *states);
