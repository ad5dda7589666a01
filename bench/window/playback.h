/* A replay that can be paused and stepped. Its frames are the very ones that `run` and `render` draw. */
#pragma once

#include "bench/rig/replay.h"

typedef struct {
    Replay replay;
    uint32_t frame_count;
    double position; /* in frames */
    bool paused;

    FrameState *states; /* a stretch of the replay */
    uint32_t *numbers;
    uint32_t state_count;
} Playback;

Playback playback_start(Arena *arena, Replay replay);

/* After the last frame comes the first. */
void playback_run(Playback *playback, double elapsed_s);

/* Pauses, and moves by whole frames, no further than the ends. */
void playback_step(Playback *playback, int frames);

static inline uint32_t playback_frame(const Playback *playback)
{
    return (uint32_t)playback->position;
}

const FrameState *playback_state(Playback *playback);
