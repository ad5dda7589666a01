/* Draws a plan's pictures and judges each against its golden. */
#include "bench/base/folder.h"
#include "bench/base/interrupt.h"
#include "bench/base/text.h"
#include "bench/golden/manifest.h"
#include "bench/golden/plan.h"
#include "bench/image/viewing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    const DeviceInfo *device;
    GoldenResults *results;

    /* Of the sitting that is being drawn. */
    const Scene *scene;
    const Picture *pictures;
    cJSON *manifest;
} Judge;

static const char *describe(Arena *arena, GateVerdict verdict, uint32_t view_count)
{
    if (verdict.identical)
        return "the same pixels";
    if (verdict.passed)
        return arena_format(arena, "no visible difference (FLIP mean %.4f, max %.3f)", verdict.map.score.mean,
                            verdict.map.score.max);
    Cluster cluster = verdict.largest;
    const char *eye = view_count == 1 ? "" : cluster.view == EYE_LEFT ? " in the left eye" : " in the right eye";
    return arena_format(arena, "a cluster of %u visibly wrong pixels%s, %ux%u at (%u, %u); %u at FLIP %g or more fail",
                        cluster.pixels, eye, cluster.width, cluster.height, cluster.left, cluster.top,
                        verdict.limits.pixels, (double)verdict.limits.error);
}

static void compare(Judge *judge, Arena *scratch, Image actual, GateLimits limits, GoldenOutcome *outcome)
{
    Arena *arena = judge->arena;
    Image expected;
    Error error;
    if (access(outcome->path, F_OK) != 0 && errno != EACCES) {
        outcome->status = GOLDEN_MISSING;
        outcome->message = arena_format(
            arena, "there is no %s; look at the picture, and approve it with `golden update`", outcome->path);
    } else if (!file_read(arena, outcome->path, IMAGE_FILE_LIMIT_BYTES, &outcome->expected_png, &error) ||
               !image_decode_png(scratch, outcome->path, outcome->expected_png, &expected, &error)) {
        outcome->status = GOLDEN_UNREADABLE;
        outcome->message = arena_format(arena, "%s", error.message);
        outcome->expected_png = (Bytes){};
    } else if (expected.width != actual.width || expected.height != actual.height) {
        outcome->status = GOLDEN_RESIZED;
        outcome->message = arena_format(arena, "the golden is %ux%u, but the shot is %ux%u", expected.width,
                                        expected.height, actual.width, actual.height);
    } else {
        Viewing viewing = headset_viewing(&judge->scene->headset, judge->scene->display);
        GateVerdict verdict = gate_judge(scratch, expected, actual, viewing, limits);
        outcome->status = verdict.identical ? GOLDEN_IDENTICAL : verdict.passed ? GOLDEN_PASSED : GOLDEN_FAILED;
        outcome->message = describe(arena, verdict, viewing.view_count);
        outcome->flip = verdict.map.score;
        outcome->largest = verdict.largest;
        outcome->heat_png = verdict.identical ? (Bytes){} : flip_heat_png(arena, verdict.map);
    }
}

/* Names what has changed since the golden was made, besides the code. */
static void add_provenance(Judge *judge, GoldenOutcome *outcome)
{
    Provenance made = manifest_look_up(judge->manifest, outcome, judge->device);
    if (!made.known || !outcome->expected_png.size)
        return;
    bool failed = golden_failed(outcome);
    if (failed && !made.same_scene)
        outcome->message = arena_format(judge->arena, "%s; the scene has changed since", outcome->message);
    if (made.same_driver)
        return;

    if (failed)
        outcome->message = arena_format(judge->arena, "%s; the driver differs", outcome->message);
    if (failed || !judge->results->driver_note)
        judge->results->driver_note =
            arena_format(judge->arena, "The driver differs: goldens were made by %s, %s, and this is %s, %s.%s",
                         made.device, made.driver_version, judge->device->name, judge->device->driver_version,
                         failed ? " That may be the cause. Check on the driver that made them; or, from a commit that "
                                  "passes there, run `golden "
                                  "update` on this one, with `--golden DIR` to keep both sets."
                                : "");
}

static bool take_picture(void *context, const Sample *sample, const uint8_t *rgb)
{
    Judge *judge = context;
    const Picture *picture = &judge->pictures[sample->step];
    Display display = judge->scene->display;
    Image actual = {display.width * display.view_count, display.height, (uint8_t *)rgb};

    GoldenOutcome outcome = picture->outcome;
    outcome.scene_hash = judge->scene->hash;
    outcome.width = actual.width;
    outcome.height = actual.height;
    Arena scratch = {};
    compare(judge, &scratch, actual, picture->limits, &outcome);
    arena_free(&scratch);
    outcome.actual_png =
        outcome.status == GOLDEN_IDENTICAL ? outcome.expected_png : image_encode_png(judge->arena, actual);
    add_provenance(judge, &outcome);
    ARENA_APPEND(judge->arena, judge->results->outcomes, judge->results->count, outcome);
    return !interrupt_requested();
}

static Job job_for(Arena *arena, const Scene *scene, const Picture *pictures, size_t count)
{
    FrameState *states = ARENA_NEW(arena, FrameState, count);
    Step *steps = ARENA_NEW(arena, Step, count);
    uint32_t state_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || pictures[i].time_s != pictures[i - 1].time_s)
            states[state_count++] = scene_frame_at(scene, pictures[i].time_s);
        steps[i] = (Step){STEP_PICTURE, state_count - 1, pictures[i].techniques};
    }
    return (Job){scene->world, scene->display, states, state_count, steps, count};
}

static bool draw_sitting(Judge judge, const Plan *plan, const Sitting *sitting, const JobRunner *runner, Error *error)
{
    Arena scratch = {};
    Scene scene;
    judge.scene = &scene;
    judge.pictures = plan->pictures + sitting->first_picture;
    judge.manifest = manifest_read(judge.pictures->outcome.set_folder, error);
    bool ok = judge.manifest && scene_load(&scratch, sitting->scene_path, &sitting->overrides, &scene, error);
    if (ok) {
        Job job = job_for(&scratch, &scene, judge.pictures, sitting->picture_count);
        size_t wanted = judge.results->count + sitting->picture_count;
        ok = runner->run(runner->context, &job, &(SampleSink){take_picture, &judge}, error) &&
             (!interrupt_requested() || error_set(error, ERROR_DEVICE, "interrupted while drawing")) &&
             (judge.results->count == wanted ||
              error_set(error, ERROR_DEVICE, "%s: the job ended before every shot was drawn", scene.path));
    }
    cJSON_Delete(judge.manifest);
    arena_free(&scratch);
    return ok;
}

static int worst_first(const void *first, const void *second)
{
    const GoldenOutcome *a = first;
    const GoldenOutcome *b = second;
    if (a->status != b->status)
        return a->status > b->status ? -1 : 1;
    if (a->largest.pixels != b->largest.pixels)
        return a->largest.pixels > b->largest.pixels ? -1 : 1;
    if (a->flip.max != b->flip.max)
        return a->flip.max > b->flip.max ? -1 : 1;
    return strcmp(a->name, b->name);
}

static bool check_plan(Arena *arena, const Plan *plan, FILE *progress, const JobRunner *runner, GoldenResults *results,
                       Error *error)
{
    Judge judge = {.arena = arena, .device = runner->device, .results = results};
    for (size_t i = 0; i < plan->sitting_count; i++) {
        const Sitting *sitting = &plan->sittings[i];
        if (progress)
            text_print(progress, "[%zu/%zu] %s: %zu to draw\n", i + 1, plan->sitting_count,
                       plan->pictures[sitting->first_picture].outcome.scene, sitting->picture_count);
        if (!draw_sitting(judge, plan, sitting, runner, error))
            return false;
    }
    for (size_t i = 0; i < plan->orphan_count; i++)
        ARENA_APPEND(arena, results->outcomes, results->count, plan->orphans[i]);
    for (size_t i = 0; i < results->count; i++)
        results->failure_count += golden_failed(&results->outcomes[i]);
    if (results->count)
        qsort(results->outcomes, results->count, sizeof *results->outcomes, worst_first);
    return true;
}

bool golden_check(Arena *arena, const GoldenRequest *request, const JobRunner *runner, GoldenResults *results,
                  Error *error)
{
    *results = (GoldenResults){};
    Plan plan;
    if (!plan_create(arena, request, runner->device->driver, &plan, error))
        return false;
    if (!plan.picture_count)
        return error_set(
            error, ERROR_CHECK,
            "there are no shots to draw; give a scene some: \"shots\": [{\"name\": \"start\", \"time\": 0}]");
    return check_plan(arena, &plan, request->progress, runner, results, error);
}

bool golden_check_scene(Arena *arena, const Scene *scene, const JobRunner *runner, GoldenResults *results, Error *error)
{
    *results = (GoldenResults){};
    GoldenRequest request = {.scenes = &scene->path, .scene_count = 1, .folder = plan_default_folder(arena, scene)};
    const char *folder = arena_format(arena, "%s/%s/%s", request.folder, runner->device->driver, scene->name);
    if (!*folder_list(arena, folder, ".png"))
        return true;
    Plan plan;
    return plan_create(arena, &request, runner->device->driver, &plan, error) &&
           check_plan(arena, &plan, nullptr, runner, results, error);
}
