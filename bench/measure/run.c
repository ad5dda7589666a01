#include "bench/measure/run.h"

#include "bench/base/interrupt.h"

/* Counts the measurement as soon as it has times, whatever fails afterwards. */
static bool measure_scene(const Bench *bench, Measurement *measurement, Run *run, Error *error)
{
    Arena pictures = {};
    Recording *recording = &measurement->recording;
    bool ok = recording_make(bench, &pictures, recording, error);
    if (ok && recording->gpu.round_count) {
        Galleries *galleries = run->measurement_count++ == 0 ? &run->galleries : nullptr;
        References references;
        ok = references_draw(bench, recording, &pictures, &references, error);
        if (!ok)
            references = (References){};
        measurement->analysis = analyse(bench, recording);
        if (!bench->settings.timing_only)
            progress_stage(bench->progress, arena_format(bench->arena, "Comparing pictures%s", bench->label));
        quality_judge(bench, recording, &references, &measurement->analysis, galleries);
    }
    arena_free(&pictures);
    return ok;
}

static bool check_goldens(Arena *arena, const JobRunner *runner, Progress *progress, Run *run, Error *error)
{
    const Scene *scene = &run->request->scenes[0];
    if (run->request->settings.timing_only || !scene->shot_count || interrupt_requested())
        return true;
    progress_stage(progress, "Checking goldens");
    bool ok = golden_check_scene(arena, scene, runner, &run->goldens, error);
    if (!ok)
        run->goldens = (GoldenResults){};
    return ok || interrupt_requested();
}

bool run_measure(Arena *arena, const RunRequest *request, const JobRunner *runner, Progress *progress, Run *run,
                 Error *error)
{
    *run = (Run){.request = request, .measurements = ARENA_NEW(arena, Measurement, request->scene_count)};
    bool ok = true;
    for (size_t i = 0; ok && i == run->measurement_count && i < request->scene_count && !interrupt_requested(); i++) {
        Measurement *measurement = &run->measurements[i];
        measurement->scene = &request->scenes[i];
        measurement->setting =
            request->sweep_key ? arena_format(arena, "%s=%s", request->sweep_key, request->sweep_values[i]) : "";
        const char *label = request->sweep_key ? arena_format(arena, " with %s", measurement->setting) : "";
        Bench bench = {arena, measurement->scene, &request->cases, request->settings, runner, progress, label};
        bench.settings.seconds /= (double)request->scene_count;
        ok = measure_scene(&bench, measurement, run, error) ||
             (request->sweep_key && error_prefix(error, "with %s: ", measurement->setting));
    }
    if (!run->measurement_count)
        return ok && error_set(error, ERROR_DEVICE, "stopped before anything was measured, so nothing was written");
    ok = ok && check_goldens(arena, runner, progress, run, error);
    run->failure = ok ? nullptr : arena_format(arena, "%s", error->message);
    run->partial = !ok || interrupt_requested();
    return ok;
}
