#include "bench/rig/replay.h"
#include "bench/trace/import.h"
#include "bench/trace/writer.h"
#include "tests/rig/checks.h"
#include "tests/rig/user.h"
#include "tests/support/scratch.h"

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(replay, .fini = free_arena);

static FrameState frame_of(Replay replay, uint32_t frame)
{
    FrameState state;
    replay_frames(&replay, &frame, 1, &state);
    return state;
}

static Trace trace_of(const char *rows)
{
    const char *text = arena_format(&arena,
                                    "t,head_px,head_py,head_pz,head_qx,head_qy,head_qz,head_qw,"
                                    "right_px,right_py,right_pz,right_qx,right_qy,right_qz,right_qw\n%s",
                                    rows);
    Trace trace;
    Error error;
    cr_assert(trace_read(&arena, scratch_file("trace.csv", text), &trace, &error), "%s", error.message);
    return trace;
}

Test(replay, with_no_trace_the_head_stands_at_the_origin_with_resting_hands_in_view)
{
    Replay replay = {&(Trace){}, &TEST_HEADSET, &RIG_INFO_DEFAULT, &(Staging){}};
    cr_assert_eq(replay_frame_count(&replay), 1);
    FrameState state = frame_of(replay, 100);
    assert_near(state.eyes[EYE_LEFT].pose.position, vec3_of(-0.032f, 0, 0), 0);
    assert_near(state.eyes[EYE_RIGHT].pose.position, vec3_of(0.032f, 0, 0), 0);
    vec3s left = state.anchors[ANCHOR_LEFT_HAND].position, right = state.anchors[ANCHOR_RIGHT_HAND].position;
    assert_near(left, vec3_of(-right.x, right.y, right.z), 0);
    cr_assert(right.x > 0 && right.z < 0 && right.y / right.z > 0.5f && right.y / right.z < tanf(glm_rad(50)));
}

Test(replay, frames_fall_at_the_headsets_rate_and_the_last_holds)
{
    Trace trace = trace_of("5,0,0,0,0,0,0,1,,,,,,,\n7,4,0,0,0,0,0,1,,,,,,,\n");
    Replay replay = {&trace, &TEST_HEADSET, &RIG_INFO_DEFAULT, &(Staging){}};
    cr_assert_eq(replay_frame_count(&replay), 145);
    cr_assert_float_eq(frame_of(replay, 18).anchors[ANCHOR_HEAD].position.x, 0.5f, 1e-6);
    cr_assert_float_eq(frame_of(replay, 18).time_s, 0.25, 1e-12);
    cr_assert_eq(frame_of(replay, UINT32_MAX).anchors[ANCHOR_HEAD].position.x, 4);
}

Test(replay, a_mounted_telescope_rides_its_anchor_open)
{
    Trace trace = trace_of("0,0,0,0,0,0,0,1,1,2,3,0,0.70710678,0,0.70710678\n");
    RigInfo rig = spyglass_info();
    rig.mount = (Mount){true, ANCHOR_RIGHT_HAND, {POSE_IDENTITY.orientation, vec3_of(0, 0.1f, -0.2f)}};
    FrameState state = frame_of((Replay){&trace, &TEST_HEADSET, &rig, &(Staging){}}, 0);
    assert_near(state.telescope.eyepiece.position, vec3_of(0.8f, 2.1f, 3), 1e-6f);
    assert_near(state.telescope.aim, vec3_of(-1, 0, 0), 1e-6f);
    cr_assert(state.telescope.length_m == 0.35f && state.telescope.zoom == 1);
    cr_assert_eq(telescope_use(&state), TELESCOPE_IN_HAND);
}

Test(replay, a_start_moves_and_turns_a_recording_but_never_tilts_it)
{
    /* It faces -X, looks 30 degrees up and walks a metre ahead, with a hand to its right. */
    Trace trace = trace_of("0,10,-3,7,0.1830127,0.6830127,-0.1830127,0.6830127,10,-3,6.5,0,0,0,1\n"
                           "1,9,-3,7,0.1830127,0.6830127,-0.1830127,0.6830127,9,-3,6.5,0,0,0,1\n");
    Staging staging = {.has_start = true, .start_position = {{1, 5, 2}}, .start_yaw_deg = 180};
    FrameState state = frame_of((Replay){&trace, &TEST_HEADSET, &RIG_INFO_DEFAULT, &staging}, 72);
    assert_near(state.anchors[ANCHOR_HEAD].position, vec3_of(1, 5, 3), 1e-5f);
    assert_near(pose_forward(state.anchors[ANCHOR_HEAD]), vec3_of(0, 0.5f, 0.8660254f), 1e-5f);
    assert_near(pose_forward(state.anchors[ANCHOR_BODY]), vec3_of(0, 0, 1), 1e-5f);
    assert_near(state.anchors[ANCHOR_RIGHT_HAND].position, vec3_of(0.5f, 5, 3), 1e-5f);
}

Test(replay, the_body_keeps_its_heading_as_the_head_looks_straight_down_and_past)
{
    for (int pitch_deg = -100; pitch_deg <= 100; pitch_deg += 5) {
        Pose body = body_under((Pose){.orientation = rotation_from_angles((Angles){50, pitch_deg, 0})});
        cr_assert_lt(degrees_apart(body.orientation, rotation_from_angles((Angles){50, 0, 0})), 0.01f, "at %d",
                     pitch_deg);
    }
}

static const ScriptStep TOUR[] = {
    {ACTION_TAKE, 1},     {ACTION_OPEN, 1},  {ACTION_RAISE_RIGHT, 1}, {ACTION_SCAN, 2}, {ACTION_CHANGE_EYES, 1},
    {ACTION_HOLD_OUT, 1}, {ACTION_LOWER, 1}, {ACTION_SHUT, 1},        {ACTION_STOW, 1}, {ACTION_WAIT, 1}};

static Staging scripted(const ScriptStep *steps, size_t count)
{
    Staging staging = {.script = SCRIPT_DEFAULT};
    staging.script.steps = steps;
    staging.script.step_count = count;
    return staging;
}

/* A head that wanders briskly for 23 seconds, at uneven times. */
static Trace wandering(uint64_t seed)
{
    Random random = {seed};
    Trace trace = {.has_gaps = true};
    vec3s origin = random_vector(&random, 20), rate = random_vector(&random, 1.5f);
    for (double time_s = 0; time_s < 23;) {
        float yaw = sinf(rate.x * time_s), pitch = sinf(rate.y * time_s), roll = sinf(rate.z * time_s);
        Pose head = {rotation_from_angles((Angles){90 * yaw, 45 * pitch, 15 * roll}),
                     glms_vec3_add(origin, vec3_of(roll, 0.2f * yaw, pitch))};
        ARENA_APPEND(&arena, trace.rows, trace.row_count,
                     (Input){.time_s = time_s, .head = head, .head_tracked = true});
        time_s += random_between(&random, 0.005f, 0.03f);
    }
    return trace;
}

static void assert_tour_happens(const Trace *trace, int passes)
{
    RigInfo rig = spyglass_info();
    Staging staging = scripted(TOUR, COUNT_OF(TOUR));
    uint32_t frames[12];
    FrameState at[COUNT_OF(frames)];
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t second = 0; second < COUNT_OF(frames); second++)
            frames[second] = 72 * (11 * pass + second);
        replay_frames(&(Replay){trace, &TEST_HEADSET, &rig, &staging}, frames, COUNT_OF(frames), at);
        for (int second = 0; second < 12; second++)
            cr_assert_eq(at[second].telescope.open, second >= 2 && second <= 8, "at %d s", second);
        cr_assert_float_eq(eye_distance_m(&at[4], EYE_RIGHT), 0.05f, 5e-4);
        cr_assert_float_eq(eye_distance_m(&at[6], EYE_LEFT), 0.05f, 5e-3);
        cr_assert_float_eq(at[4].telescope.length_m, 0.35f, 1e-3);
        cr_assert_eq(telescope_use(&at[7]), TELESCOPE_IN_HAND);
        assert_near(pose_point(pose_inverse(at[7].anchors[ANCHOR_HEAD]), at[7].telescope.eyepiece.position),
                    vec3_of(0, -0.02f, -0.35f), 0.015f);
        assert_near(at[11].telescope.eyepiece.position,
                    pose_point(at[11].anchors[ANCHOR_BODY], rig.spyglass.holster.position), 1e-3f);
    }
}

Test(replay, a_script_does_its_steps_and_repeats_over_any_motion_of_the_head)
{
    assert_tour_happens(&(Trace){}, 1);
    for (uint64_t seed = 0; seed < 4; seed++) {
        Trace trace = wandering(seed);
        assert_tour_happens(&trace, 2);
    }
}

Test(replay, a_script_works_over_real_recordings)
{
    const char *const names[] = {"poses/iwer_quest3_head_controllers.csv",
                                 "poses/questset_head_controllers_first1500.csv",
                                 "poses/eyenavgs_nthu_user17_treehill.csv"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Trace trace;
        ImportReport report;
        Error error;
        cr_assert(
            trace_import(&arena, sample_path(names[i]), &(ImportOptions){.axes = KNOWN_AXES}, &trace, &report, &error));
        assert_tour_happens(&trace, 1);
    }
}

static FrameState *all_frames(const Replay *replay, uint32_t *count)
{
    *count = replay_frame_count(replay);
    uint32_t *frames = ARENA_NEW(&arena, uint32_t, *count);
    for (uint32_t frame = 0; frame < *count; frame++)
        frames[frame] = frame;
    FrameState *states = ARENA_NEW(&arena, FrameState, *count);
    replay_frames(replay, frames, *count, states);
    return states;
}

Test(replay, a_script_of_one_step_keeps_it_at_the_eye_or_at_arms_length_in_every_frame)
{
    Trace trace = wandering(9);
    RigInfo rig = spyglass_info();
    const Action actions[] = {ACTION_SCAN, ACTION_RAISE_LEFT, ACTION_HOLD_OUT};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        Staging staging = scripted(&(ScriptStep){actions[i], 0}, 1);
        uint32_t count;
        const FrameState *states = all_frames(&(Replay){&trace, &TEST_HEADSET, &rig, &staging}, &count);
        for (const FrameState *state = states; state < states + count; state++) {
            cr_assert_eq(telescope_use(state), actions[i] == ACTION_HOLD_OUT ? TELESCOPE_IN_HAND : TELESCOPE_AT_EYE);
            if (actions[i] != ACTION_HOLD_OUT)
                cr_assert_float_eq(eye_distance_m(state, actions[i] == ACTION_SCAN ? EYE_RIGHT : EYE_LEFT), 0.05f,
                                   5e-4);
        }
    }
}

Test(replay, a_frame_is_the_same_whatever_else_is_asked_for_and_at_any_rate)
{
    Trace trace = wandering(5);
    RigInfo rig = spyglass_info();
    Staging staging = scripted(TOUR, COUNT_OF(TOUR));
    uint32_t count, frames[20];
    const FrameState *all = all_frames(&(Replay){&trace, &TEST_HEADSET, &rig, &staging}, &count);

    Headset twice = TEST_HEADSET;
    twice.hz *= 2;
    Random random = {6};
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        frames[i] = i == 7 ? frames[2] : 2 * random_below(&random, count);
    FrameState some[COUNT_OF(frames)];
    replay_frames(&(Replay){&trace, &twice, &rig, &staging}, frames, COUNT_OF(frames), some);
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        cr_assert(same_state(&some[i], &all[frames[i] / 2]), "frame %u", frames[i] / 2);
}

Test(replay, a_script_that_uses_a_stowed_spyglass_is_found_out)
{
    const ScriptStep steps[] = {{ACTION_SCAN, 0}, {ACTION_STOW, 0}, {ACTION_TAKE, 0}};
    Staging whole = scripted(steps, 3), cut = scripted(steps, 2);
    cr_assert_eq(script_find_fault(&whole.script), -1);
    cr_assert_eq(script_find_fault(&cut.script), 0);
}

enum { LIVE_FRAMES = 700, MILLISECOND_HZ = 1000 };

/* Frames come at uneven whole milliseconds, so that a replay at 1000 Hz has a frame at each. */
static Trace record_live(const Staging *staging, uint32_t *frames, FrameState *states)
{
    RigInfo info = spyglass_info();
    Rig rig = rig_start(&info);
    Trace head = wandering(3);
    Pose world_from_tracking = staging_placement(staging, trace_at(&head, 0).head);
    ScriptPlayer hands = script_start(&staging->script, &info, &TEST_HEADSET);
    TraceWriter writer;
    Error error;
    cr_assert(trace_writer_open(&writer, scratch_path("live.csv"), staging_start(staging), &error));
    Random random = {4};
    for (uint32_t i = 0, ms = 0; i < LIVE_FRAMES; ms += i % 200 == 150 ? 300 : 4 + random_below(&random, 20), i++) {
        Input input = trace_at(&head, ms / 1e3);
        input.head = pose_multiply(world_from_tracking, input.head);
        script_play(&hands, &input);
        if (i % 100 > 95)
            input.hands[i / 100 % 2] = (HandInput){};
        input.time_s += 81234.5678;
        Eye eyes[EYE_COUNT];
        headset_eyes(&TEST_HEADSET, input.head, eyes);
        rig_advance(&rig, &input, eyes, &states[i]);
        cr_assert(trace_writer_add(&writer, &input, &error));
        frames[i] = ms;
    }
    Trace trace;
    cr_assert(trace_writer_close(&writer, &error) && trace_read(&arena, scratch_path("live.csv"), &trace, &error), "%s",
              error.message);
    return trace;
}

Test(replay, a_live_recording_replays_to_the_same_bits_unmoved_and_unscripted)
{
    Staging staging = scripted(TOUR, COUNT_OF(TOUR));
    staging.has_start = true;
    staging.start_position = vec3_of(3, 4.1f, -5);
    staging.start_yaw_deg = 33;
    static uint32_t frames[LIVE_FRAMES];
    static FrameState live[LIVE_FRAMES], replayed[LIVE_FRAMES];
    Trace trace = record_live(&staging, frames, live);

    staging.script.steps = &(ScriptStep){ACTION_HOLD_OUT, 0};
    staging.script.step_count = 1;
    Headset headset = TEST_HEADSET;
    headset.hz = MILLISECOND_HZ;
    RigInfo rig = spyglass_info();
    Replay replay = {&trace, &headset, &rig, &staging};
    replay_frames(&replay, frames, LIVE_FRAMES, replayed);
    int uses[TELESCOPE_USE_COUNT] = {};
    for (int i = 0; i < LIVE_FRAMES; i++) {
        cr_assert(same_state(&live[i], &replayed[i]), "frame %d", i);
        uses[telescope_use(&live[i])]++;
    }
    cr_assert(uses[TELESCOPE_SHUT] > 50 && uses[TELESCOPE_IN_HAND] > 50 && uses[TELESCOPE_AT_EYE] > 50);

    staging.start_position.y += 10;
    assert_near(frame_of(replay, frames[300]).telescope.eyepiece.position,
                glms_vec3_add(live[300].telescope.eyepiece.position, vec3_of(0, 10, 0)), 1e-3f);
}
