/* The main job on a stand-in for a device, whose times and pictures are known. */
#include "bench/base/interrupt.h"
#include "bench/measure/ranking.h"

#include <criterion/criterion.h>
#include <signal.h>

enum { FIRST = 1, SECOND = 2 }; /* the telescope's techniques under test, and their cases */

typedef struct {
    uint32_t smudge_at; /* FIRST draws a white square here, in hundredths of the view, unless it is zero */
    double interrupt_at_s, fail_at_s;
    bool warmed[TECHNIQUE_LIMIT][TELESCOPE_USE_COUNT];
    size_t cold_frames;
    size_t job_count, failing_job; /* counting from 1 */
} Device;

static Arena arena;
static RunRequest request;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(measure, .fini = free_arena);

/* The plain frame varies a lot with the pose. SECOND adds a quarter of what FIRST adds, but with MSAA four times. */
static double frame_ms(const Job *job, const Step *step)
{
    const FrameState *state = &job->states[step->state];
    double second_factor = job->display.msaa > 1 ? 4 : 0.25;
    uint8_t technique = step->techniques.of[FEATURE_TELESCOPE];
    double factor = technique == FIRST ? 1 : technique == SECOND ? second_factor : 0;
    return 10 + 3 * sin(state->time_s) + factor * (double[]){0, 2, 8}[telescope_use(state)];
}

/* A grey lens over the middle half of the left view, on black. */
static const uint8_t *paint(Arena *scratch, const Device *device, const Job *job, uint8_t technique)
{
    Image image = image_create(scratch, job->display.width * job->display.view_count, job->display.height);
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < job->display.width; x++) {
            uint32_t across = 100 * x / job->display.width, down = 100 * y / image.height;
            bool lens = technique != TECHNIQUE_OFF && across - 25 < 50 && down - 25 < 50;
            bool smudge = technique == FIRST && device->smudge_at && across - device->smudge_at < 8 &&
                          down - device->smudge_at < 8;
            memset(image_pixel(image, x, y), smudge ? 255 : lens ? 120 : 0, 3);
        }
    }
    return image.rgb;
}

static bool run_job(void *context, const Job *job, const SampleSink *sink, Error *error)
{
    Device *device = context;
    if (++device->job_count == device->failing_job)
        return error_set(error, ERROR_DEVICE, "out of memory");
    double clock_s = 0;
    bool wanted = true;
    for (uint32_t i = 0; wanted && i < job->step_count; i++) {
        const Step *step = &job->steps[i];
        uint8_t technique = step->techniques.of[FEATURE_TELESCOPE];
        bool *warmed = &device->warmed[technique][telescope_use(&job->states[step->state])];
        device->cold_frames += !*warmed && step->kind == STEP_TIME;
        *warmed = true;
        clock_s += frame_ms(job, step) / 1000;
        if (device->fail_at_s && clock_s > device->fail_at_s)
            return error_set(error, ERROR_DEVICE, "the device was lost");
        if (device->interrupt_at_s && clock_s > device->interrupt_at_s && !interrupt_requested())
            raise(SIGINT);
        if (step->kind == STEP_WARM_UP)
            continue;
        Arena scratch = {};
        Sample sample = {i, clock_s, frame_ms(job, step), 0.1 + 0.1 * technique, .stats.draws = 10 + technique};
        wanted = sink->take(sink->context, &sample,
                            step->kind == STEP_PICTURE ? paint(&scratch, device, job, technique) : nullptr);
        arena_free(&scratch);
    }
    return true;
}

static bool try_run(Device *device, double seconds, Run *run, Error *error)
{
    request.settings = (MeasureSettings){.seconds = seconds, .seed = 1};
    request.scene_count = request.scene_count ? request.scene_count : 1;
    request.cases.count = 0;
    for (size_t i = 0; i < request.scene_count; i++) {
        const char *setting = arena_format(&arena, "msaa=%s", request.sweep_key ? request.sweep_values[i] : "1");
        SceneOverrides overrides = {.settings = &setting, .setting_count = 1};
        cr_assert(scene_load(&arena, "tests/run/small.json", &overrides, &request.scenes[i], error), "%s",
                  error->message);
    }
    cr_assert(cases_add(&arena, &request.cases, FEATURE_TELESCOPE, (uint8_t[]){FIRST, SECOND}, 2, error));
    cr_assert_not_null(freopen("/dev/null", "w", stderr));
    Progress progress = progress_open(nullptr);
    interrupt_catch();
    return run_measure(&arena, &request, &(JobRunner){&(DeviceInfo){.software = false}, run_job, device}, &progress,
                       run, error);
}

static Run run_on(Device *device, double seconds)
{
    Run run;
    Error error;
    cr_assert(try_run(device, seconds, &run, &error), "%s", error.message);
    return run;
}

Test(measure, even_a_short_run_finds_the_cost_over_the_whole_trace)
{
    Device device = {};
    Run run = run_on(&device, 0.3);
    const Analysis *analysis = &run.measurements[0].analysis;
    Replay replay = scene_replay(&request.scenes[0]);
    double true_ms = 0;
    for (uint32_t frame = 0; frame < replay_frame_count(&replay); frame += 4) {
        FrameState state = scene_frame_at(&request.scenes[0], frame / 72.0);
        true_ms += (double[]){0, 2, 8}[telescope_use(&state)] * 4 / replay_frame_count(&replay);
    }
    const Cost *costs = analysis->cases[FIRST].costs;
    cr_expect_float_eq(costs[WHOLE_TRACE].added_gpu_ms.estimate, true_ms, 0.1);
    cr_expect_float_eq(costs[TELESCOPE_SHUT].added_gpu_ms.estimate, 0, 1e-9);
    cr_expect_float_eq(costs[TELESCOPE_IN_HAND].added_gpu_ms.estimate, 2, 1e-9);
    cr_expect_float_eq(costs[TELESCOPE_AT_EYE].added_gpu_ms.estimate, 8, 1e-9);
    cr_expect_float_eq(costs[WHOLE_TRACE].added_cpu_ms.estimate, 0.1, 1e-9);
    cr_expect_float_eq(analysis->cases[SECOND].draws, 12, 1e-9);
    cr_expect_eq(device.cold_frames, 0);

    cr_assert_eq(analysis->comparison_count, 1);
    Contrast whole = analysis->comparisons[0].parts[WHOLE_TRACE];
    cr_expect_float_eq(whole.added_ratio.estimate, 4, 1e-6);
    cr_expect_float_eq(whole.inverse_added_ratio.estimate, 0.25, 1e-6);
    cr_expect(whole.frame_ratio.estimate > 1 && whole.cpu_verdict == VERDICT_A_FASTER);
    cr_expect(isnan(analysis->comparisons[0].parts[TELESCOPE_SHUT].added_ratio.estimate));
}

Test(measure, the_seconds_bound_the_measuring)
{
    Run run = run_on(&(Device){}, 2);
    const Recording *recording = &run.measurements[0].recording;
    cr_expect_eq(recording->stopped, STOP_TIME);
    cr_expect_float_eq(recording->gpu.rounds[recording->gpu.round_count - 1].finished_s, 1.97, 0.05);
    cr_expect_eq(run.measurements[0].analysis.comparisons[0].parts[WHOLE_TRACE].verdict, VERDICT_B_FASTER);
    /* The control's 7 to 13 ms are inside 72 Hz, and FIRST's 15 or more at the eye are not. */
    cr_expect_eq(run.measurements[0].analysis.cases[0].over_budget, 0);
    cr_expect_geq(run.measurements[0].analysis.cases[FIRST].over_budget,
                  recording->gpu.shares[TELESCOPE_AT_EYE] - 1e-9);
}

Test(measure, quality_is_judged_inside_the_feature_alone)
{
    const CaseResult *inside = run_on(&(Device){.smudge_at = 45}, 0.1).measurements[0].analysis.cases;
    cr_expect_gt(inside[FIRST].flip.max, 0.5);
    cr_expect_eq(inside[SECOND].flip.max, 0);

    Run run = run_on(&(Device){.smudge_at = 3}, 0.1);
    cr_expect_eq(run.measurements[0].analysis.cases[FIRST].flip.max, 0);
    cr_assert_eq(run.galleries.count, 2);
    cr_expect_eq(run.galleries.items[0].feature_pixels, 48 * 48);
    cr_expect_eq(run.galleries.items[0].region.left, 0, "the viewer must still show the smudge");
}

Test(measure, supersampling_averages_light_and_not_codes)
{
    /* Half of full light is code 188 in sRGB. */
    const uint8_t checker[] = {255, 255, 77, 0, 0, 77, 0, 0, 77, 255, 0, 77};
    cr_expect_arr_eq(image_shrink(&arena, checker, 2, 2, 2).rgb, ((uint8_t[]){188, 137, 77}), 3);
}

Test(measure, a_sweep_finds_where_the_winner_changes)
{
    request = (RunRequest){.sweep_key = "msaa", .sweep_values = {"1", "1", "4"}, .scene_count = 3};
    Run run = run_on(&(Device){}, 6);
    WinnerChange changes[SWEEP_LIMIT];
    cr_assert_eq(ranking_changes(&run, 0, changes), 1);
    cr_expect(changes[0].before == 1 && changes[0].after == 2 && changes[0].from == SECOND && changes[0].to == FIRST);
    const Series *last = &run.measurements[2].recording.gpu;
    cr_expect_lt(last->rounds[last->round_count - 1].finished_s, 2.1);
}

Test(measure, an_interruption_keeps_whole_rounds)
{
    Run run = run_on(&(Device){.interrupt_at_s = 2}, 100);
    cr_expect(run.partial && run.measurements[0].recording.stopped == STOP_INTERRUPTED);
    cr_expect_float_eq(run.measurements[0].analysis.cases[FIRST].costs[TELESCOPE_AT_EYE].added_gpu_ms.estimate, 8,
                       1e-9);
    cr_expect(run.galleries.count == 2 && isnan(run.measurements[0].analysis.cases[FIRST].flip.mean));
}

Test(measure, an_interruption_before_the_first_round_gives_no_results)
{
    Error error;
    cr_expect_not(try_run(&(Device){.interrupt_at_s = 0.03}, 100, &(Run){}, &error));
    cr_expect_not_null(strstr(error.message, "nothing was written"));
}

Test(measure, a_lost_device_gives_no_results)
{
    Error error;
    Run run;
    cr_expect_not(try_run(&(Device){.fail_at_s = 2}, 100, &run, &error));
    cr_expect(error.kind == ERROR_DEVICE && run.measurement_count == 0);
}

Test(measure, a_failed_reference_keeps_the_times)
{
    Run run;
    cr_assert_not(try_run(&(Device){.failing_job = 2}, 1, &run, &(Error){}));
    cr_assert(run.measurement_count == 1 && run.partial && strstr(run.failure, "out of memory"));
    const CaseResult *first = &run.measurements[0].analysis.cases[FIRST];
    cr_expect_float_eq(first->costs[TELESCOPE_AT_EYE].added_gpu_ms.estimate, 8, 1e-9);
    cr_expect(isnan(first->flip.mean));
}

Test(measure, a_failed_sweep_value_keeps_those_before_it)
{
    request = (RunRequest){.sweep_key = "msaa", .sweep_values = {"1", "4"}, .scene_count = 2};
    Run run;
    cr_assert_not(try_run(&(Device){.failing_job = 3}, 1, &run, &(Error){}));
    cr_assert(run.measurement_count == 1 && run.partial);
    cr_expect_str_eq(run.failure, "with msaa=4: out of memory");
}

Test(measure, the_reference_has_at_least_twice_the_samples_of_what_it_judges)
{
    for (uint32_t side = 100; side < 4000; side += 100) {
        Display display = {side, side, 2, 4};
        uint32_t factor = reference_supersampling(display);
        cr_expect_geq(factor * factor * reference_msaa(display), 2 * display.msaa);
    }
}

static StopReason stop_of_lone_case(double spread_ms)
{
    enum { ROUNDS = 200 };
    Round rounds[ROUNDS];
    double ms[ROUNDS];
    Series series = {.rounds = rounds, .case_count = 1, .groups = (uint8_t[]){0}, .ms = ms, .shares = {1}};
    StoppingRule rule = {.seconds = 1000, .precision = 0.005};
    StopReason stopped = STOP_NOT_YET;
    for (uint32_t i = 0; i < ROUNDS && stopped == STOP_NOT_YET; i++) {
        rounds[i] = (Round){i, 0, 0.01 * i, i};
        ms[i] = 10 + spread_ms * sin(i);
        series.round_count++;
        stopped = stopping_check(&rule, &series);
    }
    return stopped;
}

Test(measure, a_lone_case_is_precise_only_when_its_own_time_is)
{
    cr_expect_eq(stop_of_lone_case(3), STOP_NOT_YET);
    cr_expect_eq(stop_of_lone_case(0.01), STOP_PRECISE);
}
