#include "bench/rig/replay.h"

#include "bench/trace/motion.h"

#include <stdlib.h>

Pose staging_start(const Staging *staging)
{
    if (!staging->has_start)
        return POSE_IDENTITY;
    return (Pose){rotation_from_angles((Angles){staging->start_yaw_deg, 0, 0}), staging->start_position};
}

Pose staging_placement(const Staging *staging, Pose first_head)
{
    return pose_multiply(staging_start(staging), pose_inverse(body_under(first_head)));
}

static bool is_scripted(const Replay *replay)
{
    return replay->staging->script.step_count > 0 && !replay->trace->in_scene;
}

uint32_t replay_frame_count(const Replay *replay)
{
    double script_s = is_scripted(replay) ? script_length_s(&replay->staging->script) : 0;
    /* A file's times are rounded, so a last row may fall just short of its frame. */
    return (uint32_t)(fmax(trace_length_s(replay->trace), script_s) * replay->headset->hz + 0.01) + 1;
}

typedef struct {
    const Replay *replay;
    bool moved;
    Pose world_from_trace;
    ScriptPlayer script;
} Stage;

static bool poses_equal(Pose a, Pose b)
{
    return glms_vec3_eqv(a.position, b.position) && glm_vec4_eqv(a.orientation.raw, b.orientation.raw);
}

static Stage set_stage(const Replay *replay)
{
    const Trace *trace = replay->trace;
    Stage stage = {.replay = replay, .moved = replay->staging->has_start};
    if (trace->in_scene) {
        /* It moves only as far as the scene's start has since it was recorded. */
        stage.moved = !poses_equal(trace->scene_start, staging_start(replay->staging));
        stage.world_from_trace = staging_placement(replay->staging, trace->scene_start);
    } else {
        stage.world_from_trace = staging_placement(replay->staging, trace_at(trace, 0).head);
    }
    if (is_scripted(replay))
        stage.script = script_start(&replay->staging->script, replay->rig, replay->headset);
    return stage;
}

static Input staged_input(void *context, double time_s)
{
    Stage *stage = context;
    Input input = trace_at(stage->replay->trace, time_s);
    if (stage->moved)
        input.head = pose_multiply(stage->world_from_trace, input.head);
    if (is_scripted(stage->replay))
        script_play(&stage->script, &input);
    else if (stage->moved)
        for (int side = 0; side < HAND_COUNT; side++)
            input.hands[side].grip = pose_multiply(stage->world_from_trace, input.hands[side].grip);
    return input;
}

typedef struct {
    uint32_t frame;
    size_t index;
} Request;

static int by_frame(const void *a, const void *b)
{
    uint32_t first = ((const Request *)a)->frame, second = ((const Request *)b)->frame;
    return (first > second) - (first < second);
}

void replay_frames(const Replay *replay, const uint32_t *frames, size_t count, FrameState *states)
{
    Arena arena = {};
    Request *requests = ARENA_NEW(&arena, Request, count);
    for (size_t i = 0; i < count; i++)
        requests[i] = (Request){frames[i], i};
    qsort(requests, count, sizeof *requests, by_frame);

    Stage stage = set_stage(replay);
    Rig rig = rig_start(replay->rig);
    rig.next_step = (int64_t)ceil(stage.script.began_s * replay->rig->spyglass.step_hz);
    double hz = replay->headset->hz;
    double end_s = fmax((replay_frame_count(replay) - 1) / hz, trace_length_s(replay->trace));
    for (size_t i = 0; i < count; i++) {
        double time_s = requests[i].frame / hz;
        /* The script only runs forward, and the solver has yet to ask for the times before this one. */
        Stage ahead = stage;
        Input now = staged_input(&ahead, fmin(time_s, end_s));
        Eye eyes[EYE_COUNT];
        headset_eyes(replay->headset, now.head, eyes);
        FrameState *state = &states[requests[i].index];
        rig_run(&rig, staged_input, &stage, &now, eyes, state);
        state->time_s = time_s;
        stage = ahead;
    }
    arena_free(&arena);
}
