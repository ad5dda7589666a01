/* A trace, resampled to the headset's rate and played through the rig. Frame N is the same on every machine. */
#pragma once

#include "bench/rig/script.h"

/* How a scene places a trace, and the hand motion that it lays over it. */
typedef struct {
    bool has_start;
    vec3s start_position; /* of the head */
    float start_yaw_deg;  /* to the left of -Z */
    Script script;        /* start it from SCRIPT_DEFAULT */
} Staging;

/* Where the head starts: the origin, if the scene does not say. */
Pose staging_start(const Staging *staging);

/* world_from_tracking: brings the first head pose to the start, and turns it by yaw alone. */
Pose staging_placement(const Staging *staging, Pose first_head);

typedef struct {
    const Trace *trace; /* with no rows, the head stands at the start */
    const Headset *headset;
    const RigInfo *rig;
    const Staging *staging;
} Replay;

/* At least one. They cover the trace, and one pass of the script if that is longer. */
uint32_t replay_frame_count(const Replay *replay);

/* Fills states[i] with frame frames[i]. They may come in any order and repeat; past the end, the last pose holds. */
void replay_frames(const Replay *replay, const uint32_t *frames, size_t count, FrameState *states);
