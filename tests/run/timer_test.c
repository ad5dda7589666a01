/* The GPU's timestamps must cover its work. The loads are interleaved and each counts by its best frame, so a busy
 * machine does not upset the check. */
#include "bench/runner/runner.h"
#include "bench/scene/scene.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>

enum { LOADS = 3, REPEATS = 12 };

/* Panes of glass 1 cm apart that fill the view. An eye in their midst sees only those ahead. */
static const char PANES[] =
    "{\"version\": 1, \"headset\": {\"size\": [160, 160], \"fov\": {\"left\": 45, \"right\": 45, \"up\": 45, \"down\": "
    "45}},"
    " \"near\": 0.001, \"objects\": [{\"mesh\": \"plane\", \"position\": [0, 0, -0.005], \"rotation\": {\"pitch\": 90},"
    " \"scale\": 4, \"material\": {\"color\": \"#88aaff20\"}, \"repeat\": {\"count\": 32, \"position\": [0, 0, "
    "-0.01]}}]}";

typedef struct {
    double best_gpu_ms[LOADS], best_wall_ms[LOADS];
    double previous_s;
    double gpu_total_ms, wall_total_ms;
} Times;

static bool take(void *context, const Sample *sample, const uint8_t *)
{
    Times *times = context;
    size_t load = sample->step % LOADS;
    double wall_ms = 1000 * (sample->finished_s - times->previous_s);
    times->previous_s = sample->finished_s;
    times->best_gpu_ms[load] = fmin(times->best_gpu_ms[load], sample->gpu_ms);
    times->best_wall_ms[load] = fmin(times->best_wall_ms[load], wall_ms);
    times->gpu_total_ms += sample->gpu_ms;
    times->wall_total_ms += wall_ms;
    return true;
}

Test(timer, times_rise_with_the_load_and_agree_with_the_wall_clock)
{
    Arena arena = {};
    Error error;
    Scene scene;
    cr_assert(scene_load(&arena, scratch_file("panes.json", PANES), &(SceneOverrides){}, &scene, &error), "%s",
              error.message);
    FrameState states[LOADS];
    for (int load = 0; load < LOADS; load++) {
        states[load] = scene_frame_at(&scene, 0);
        for (int eye = 0; eye < EYE_COUNT; eye++)
            states[load].eyes[eye].pose.position.z = -0.01f * (float)(32 - (8 << load));
    }
    Step steps[LOADS * REPEATS];
    for (uint32_t i = 0; i < COUNT_OF(steps); i++)
        steps[i] = (Step){.kind = STEP_TIME, .state = i % LOADS};

    Device device;
    Times times = {.best_gpu_ms = {INFINITY, INFINITY, INFINITY}, .best_wall_ms = {INFINITY, INFINITY, INFINITY}};
    Job job = {scene.world, scene.display, states, LOADS, steps, COUNT_OF(steps)};
    cr_assert(device_open(&device, &(DeviceRequest){.name = "llvmpipe"}, &error), "%s", error.message);
    cr_assert(runner_run(&device, &job, &(SampleSink){take, &times}, &error), "%s", error.message);
    device_close(&device);
    arena_free(&arena);

    const double *gpu_ms = times.best_gpu_ms;
    cr_log_info("GPU %.2f %.2f %.2f ms, wall %.2f %.2f %.2f ms", gpu_ms[0], gpu_ms[1], gpu_ms[2], times.best_wall_ms[0],
                times.best_wall_ms[1], times.best_wall_ms[2]);
    cr_expect(gpu_ms[1] > 1.2 * gpu_ms[0] && gpu_ms[2] > 1.2 * gpu_ms[1], "%g, %g, %g ms", gpu_ms[0], gpu_ms[1],
              gpu_ms[2]);
    cr_expect_gt(gpu_ms[2], 0.6 * times.best_wall_ms[2]);
    cr_expect_leq(times.gpu_total_ms, 1.01 * times.wall_total_ms);
}
