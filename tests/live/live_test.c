#include "bench/base/random.h"
#include "bench/live/terminal.h"
#include "bench/window/playback.h"
#include "bench/window/puppet.h"
#include "passes/gpu/resources.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>

static Arena arena;
static Scene scene;
static Error error;

static void load_range(void)
{
    cr_assert(scene_load(&arena, "tests/live/range.json", nullptr, &scene, &error), "%s", error.message);
}

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(live, .init = load_range, .fini = free_arena);

static void step_puppet(Live *live, Puppet *puppet, double step_s)
{
    Input input = puppet_step(puppet, vec3_of(0.3f, 0, -0.5f), step_s);
    Eye eyes[EYE_COUNT];
    headset_eyes(&scene.headset, input.head, eyes);
    cr_assert(live_advance(live, &input, eyes, &(RigEvents){}, &error), "%s", error.message);
}

Test(live, a_recording_replays_to_the_same_poses_and_spyglass_states)
{
    enum { FRAMES = 720 };
    const char *path = scratch_path("walk.csv");
    Terminal terminal;
    Live live;
    Puppet puppet;
    cr_assert(terminal_open(&terminal, &scene, (Techniques){}, path, &error), "%s", error.message);
    live_start(&live, &scene.world, &terminal.settings, terminal.host, false);
    puppet_start(&puppet, scene_replay(&scene));
    FrameState *seen = ARENA_NEW(&arena, FrameState, FRAMES);
    for (int frame = 0; frame < FRAMES; frame++) {
        puppet.wanted = frame < 240 ? CARRY_AT_EYE : frame < 400 ? CARRY_HELD_OUT : CARRY_AWAY;
        puppet_look(&puppet, 0.1f, 0.02f);
        step_puppet(&live, &puppet, 1.0 / 72);
        seen[frame] = live.state;
    }
    LiveSummary summary = live_end(&live, &arena);
    cr_assert(terminal_close(&terminal, &summary, true, &error), "%s", error.message);
    cr_assert(summary.totals.grabs == 2 && summary.totals.openings == 1 && summary.totals.shuttings == 1);

    cr_assert(scene_load(&arena, "tests/live/range.json", &(SceneOverrides){.trace_path = path}, &scene, &error));
    Playback playback = playback_start(&arena, scene_replay(&scene));
    cr_assert_eq(playback.frame_count, FRAMES);
    for (int frame = 0; frame < FRAMES; frame++, playback_step(&playback, 1)) {
        const FrameState *again = playback_state(&playback);
        cr_assert_eq(telescope_use(again), telescope_use(&seen[frame]), "frame %d", frame);
        cr_assert_lt(glms_vec3_distance(again->telescope.eyepiece.position, seen[frame].telescope.eyepiece.position),
                     1e-5);
        cr_assert_lt(glms_vec3_distance(again->telescope.aim, seen[frame].telescope.aim), 1e-5);
        for (Anchor anchor = ANCHOR_HEAD; anchor < ANCHOR_COUNT; anchor++)
            cr_assert_lt(glms_vec3_distance(again->anchors[anchor].position, seen[frame].anchors[anchor].position),
                         1e-5);
    }
    cr_assert_eq(playback_frame(&playback), FRAMES - 1);
}

Test(live, the_spyglass_ends_where_it_is_wanted_however_the_keys_were_mashed)
{
    const TelescopeUse uses[] = {
        [CARRY_AWAY] = TELESCOPE_SHUT, [CARRY_AT_EYE] = TELESCOPE_AT_EYE, [CARRY_HELD_OUT] = TELESCOPE_IN_HAND};
    Live live;
    Puppet puppet;
    live_start(&live, &scene.world, &(LiveSettings){.rig = scene.rig}, (LiveHost){}, false);
    puppet_start(&puppet, scene_replay(&scene));
    Random random = {1};
    for (int round = 0; round < 20; round++) {
        for (int step = 0; step < 100; step++) {
            if (random_below(&random, 10) == 0)
                puppet.wanted = random_below(&random, 3);
            step_puppet(&live, &puppet, 0.001 * (1 + random_below(&random, 20)));
        }
        for (int step = 0; step < 150; step++)
            step_puppet(&live, &puppet, 0.02);
        cr_assert_eq(telescope_use(&live.state), uses[puppet.wanted], "round %d", round);
    }
    live_end(&live, &arena);
}

Test(live, both_hands_stay_on_a_rifle_as_its_scope_comes_to_the_eye)
{
    Input row = {.head = POSE_IDENTITY, .head_tracked = true};
    row.hands[HAND_LEFT] = (HandInput){{row.head.orientation, vec3_of(0.2f, -0.3f, -0.6f)}, .tracked = true};
    row.hands[HAND_RIGHT] = (HandInput){{row.head.orientation, vec3_of(0.2f, -0.3f, -0.3f)}, .tracked = true};
    scene.trace = (Trace){.rows = &row, .row_count = 1};
    scene.rig.mount = (Mount){true, ANCHOR_RIGHT_HAND, {row.head.orientation, vec3_of(0, 0.1f, 0)}};
    Puppet puppet;
    puppet_start(&puppet, scene_replay(&scene));
    puppet.wanted = CARRY_AT_EYE;
    Input input;
    for (int step = 0; step < 100; step++)
        input = puppet_step(&puppet, vec3_of(0, 0, 0), 0.02);
    cr_assert_lt(glms_vec3_distance(input.hands[HAND_RIGHT].grip.position, vec3_of(10.032f, 1.9f, -20.05f)), 1e-4);
    cr_assert_lt(glms_vec3_distance(input.hands[HAND_LEFT].grip.position, vec3_of(10.032f, 1.9f, -20.35f)), 1e-4);
}

static void say_nothing(void *context, const char *news)
{
    (void)context, (void)news;
}

static bool never(void *)
{
    return false;
}

static void draw_at(Live *live, double shown_s)
{
    cr_assert(live_make_room(live, &error) && live_record(live, 0, shown_s, 0.01, &error) &&
                  live_submit(live, VK_NULL_HANDLE, VK_NULL_HANDLE, &error),
              "%s", error.message);
    cr_assert_eq(live->queue.slots[0].sample.stats.late_pipelines, 0);
}

Test(live, late_frames_count_as_missed_and_pauses_do_not_and_no_change_of_technique_makes_a_pipeline)
{
    Device device;
    Live live;
    Puppet puppet;
    cr_assert(device_open(&device, &(DeviceRequest){.name = "lavapipe"}, &error), "%s", error.message);
    live_start(&live, &scene.world, &(LiveSettings){.rig = scene.rig}, (LiveHost){nullptr, say_nothing, never, nullptr},
               true);
    frame_queue_start(&live.queue, &device);
    GpuImage *image = gpu_image_create(&live.queue.context,
                                       &(ImageInfo){"eyes", VK_FORMAT_R8G8B8A8_SRGB, 16, 16, 2, 1, IMAGE_STORED});
    RendererInfo info = {
        .display = {16, 16, 2, 4}, .target_format = image->info.format, .targets = &image->handle, .target_count = 1};
    cr_assert(live_load(&live, info, 0, &error), "%s", error.message);
    puppet_start(&puppet, scene_replay(&scene));
    puppet.wanted = CARRY_AT_EYE;
    for (int step = 0; step < 150; step++)
        step_puppet(&live, &puppet, 0.02);

    const double times_s[] = {5, 5.01, 5.021, 5.05, 5.06, 5.08};
    for (size_t i = 0; i < COUNT_OF(times_s); i++)
        draw_at(&live, times_s[i]);
    uint32_t pairs = technique_count(FEATURE_TELESCOPE) * technique_count(FEATURE_VIEWMODEL);
    for (uint32_t pair = 1; pair < pairs; pair++) {
        live.controls.techniques =
            (Techniques){{pair % technique_count(FEATURE_TELESCOPE), pair / technique_count(FEATURE_TELESCOPE)}};
        live_pause(&live);
        draw_at(&live, 10.0 * pair);
    }
    cr_assert(live_unload(&live, &error), "%s", error.message);
    LiveSummary summary = live_end(&live, &arena);
    device_close(&device);

    cr_assert_eq(summary.row_count, pairs);
    cr_assert(summary.rows[0].frames == 6 && summary.rows[0].missed == 3 && summary.rows[0].use == TELESCOPE_AT_EYE);
    cr_assert_gt(summary.rows[0].gpu_ms.median, 0);
    for (size_t i = 1; i < pairs; i++)
        cr_assert(summary.rows[i].frames == 1 && summary.rows[i].missed == 0);
    cr_assert_float_eq(summary.totals.seconds, 0.08, 1e-9);
}
