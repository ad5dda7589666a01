#include "bench/window/playback.h"

/* A quarter of an hour at 72 Hz. Replay always runs from the start, so a new stretch takes a moment. */
enum { STRETCH_FRAMES = 1 << 16 };

Playback playback_start(Arena *arena, Replay replay)
{
    uint32_t count = replay_frame_count(&replay);
    size_t room = count < STRETCH_FRAMES ? count : STRETCH_FRAMES;
    return (Playback){.replay = replay,
                      .frame_count = count,
                      .states = ARENA_NEW(arena, FrameState, room),
                      .numbers = ARENA_NEW(arena, uint32_t, room)};
}

void playback_run(Playback *playback, double elapsed_s)
{
    if (!playback->paused)
        playback->position = fmod(playback->position + elapsed_s * playback->replay.headset->hz, playback->frame_count);
}

void playback_step(Playback *playback, int frames)
{
    playback->paused = true;
    playback->position = fmin(fmax(floor(playback->position) + frames, 0), playback->frame_count - 1);
}

const FrameState *playback_state(Playback *playback)
{
    uint32_t frame = playback_frame(playback);
    uint32_t first = frame - frame % STRETCH_FRAMES;
    if (!playback->state_count || playback->numbers[0] != first) {
        uint32_t rest = playback->frame_count - first;
        playback->state_count = rest < STRETCH_FRAMES ? rest : STRETCH_FRAMES;
        for (uint32_t i = 0; i < playback->state_count; i++)
            playback->numbers[i] = first + i;
        replay_frames(&playback->replay, playback->numbers, playback->state_count, playback->states);
    }
    return &playback->states[frame - first];
}
