#include "bench/report/findings.h"

#include "bench/measure/software_driver.h"
#include "bench/report/sheet.h"
#include "bench/stats/design.h"

#include <string.h>

const char software_caveat[] = "Times are from a software driver: they do not predict a Quest's, or any GPU's.";

/* Beyond this share of outliers, a machine is too busy for its percentiles to mean much. */
static const double NOTABLE_OUTLIERS = 0.02;

static void say(Arena *arena, Sentences *sentences, const char *text)
{
    ARENA_APPEND(arena, sentences->lines, sentences->count, text);
}

const char *part_title(int part)
{
    return (const char *[]){[TELESCOPE_SHUT] = "shut",
                            [TELESCOPE_IN_HAND] = "in the hand",
                            [TELESCOPE_AT_EYE] = "at the eye",
                            [WHOLE_TRACE] = "whole trace"}[part];
}

const char *finding_setup(Arena *arena, const Results *results)
{
    const Scene *scene = results->run->measurements[0].scene;
    const DeviceInfo *device = &results->place->device;
    const char *msaa = scene->display.msaa > 1 ? arena_format(arena, "%ux MSAA", scene->display.msaa) : "no MSAA";
    return arena_format(arena, "%s, %u x %ux%u, %s, on %s%s", scene->headset_name, scene->display.view_count,
                        scene->display.width, scene->display.height, msaa, device->name,
                        device->software ? " (software driver)" : "");
}

const char *finding_stop(Arena *arena, const Measurement *measurement)
{
    static const char *const reasons[] = {[STOP_PRECISE] = "it was precise enough",
                                          [STOP_TIME] = "the time was spent",
                                          [STOP_FRAME_LIMIT] = "it reached the limit on frames",
                                          [STOP_INTERRUPTED] = "it was interrupted"};
    const Series *series = &measurement->recording.gpu;
    const SteadyTimes *steady = &measurement->analysis.gpu;
    size_t unrepeated = steady->drawn_count - steady->poses.count;
    const char *left_out =
        unrepeated ? arena_format(arena, " The machine was unsteady, so the costs leave out poses with no repeat: %zu.",
                                  unrepeated)
                   : "";
    return arena_format(arena, "Measured %zu frames of each case at %zu poses in %.1f s, and stopped because %s.%s",
                        series->round_count, steady->drawn_count, series->rounds[series->round_count - 1].finished_s,
                        reasons[measurement->recording.stopped], left_out);
}

const char *finding_winner(Arena *arena, const CaseList *cases, const Analysis *analysis, size_t control)
{
    Ranking ranking = ranking_of(cases, analysis, control);
    const Case *leader = &cases->items[ranking.leader];
    if (!ranking.rivals) {
        const char *omits = case_info(leader)->omits;
        return arena_format(arena, "%s is the cheapest%s%s.", leader->name, omits ? ", but leaves out " : "",
                            omits ? omits : "");
    }
    const char *names = leader->name;
    bool all_same = true;
    for (size_t i = 0; i < cases->count; i++) {
        if (ranking.rivals >> i & 1) {
            names =
                arena_format(arena, "%s%s%s", names, ranking.rivals >> i > 1 ? ", " : " and ", cases->items[i].name);
            all_same &= analysis_contrast(analysis, ranking.leader, i, WHOLE_TRACE).verdict == VERDICT_SAME;
        }
    }
    return arena_format(arena, all_same ? "%s tie, within 1%% of the frame." : "No clear winner between %s.", names);
}

static const char *finding_faster(Arena *arena, const Case *fast, const Case *slow, Contrast contrast)
{
    Interval ratio = contrast.frame_ratio;
    Interval saved = {100 * (1 - ratio.estimate), 100 * (1 - ratio.high), 100 * (1 - ratio.low)};
    const char *text = arena_format(arena, "%s is faster than %s, by %.1f%% of the frame (%.1f to %.1f)", fast->name,
                                    slow->name, saved.estimate, saved.low, saved.high);
    if (!isnan(contrast.added_ratio.estimate))
        text = arena_format(arena, "%s, and adds %s times as much", text, format_range(arena, contrast.added_ratio, 2));
    return arena_format(arena, "%s.", text);
}

const char *finding_verdict(Arena *arena, const CaseList *cases, const Analysis *analysis, const Comparison *comparison)
{
    const Case *a = &cases->items[comparison->a];
    const Case *b = &cases->items[comparison->b];
    Contrast contrast = comparison->parts[WHOLE_TRACE];
    Interval ratio = contrast.frame_ratio;
    if (contrast.verdict == VERDICT_A_FASTER)
        return finding_faster(arena, a, b, contrast);
    if (contrast.verdict == VERDICT_B_FASTER)
        return finding_faster(arena, b, a, analysis_contrast(analysis, comparison->b, comparison->a, WHOLE_TRACE));
    if (contrast.verdict == VERDICT_SAME)
        return arena_format(arena, "%s and %s cost the same, within 1%% of the frame.", a->name, b->name);
    if (isnan(ratio.low))
        return arena_format(arena, "%s against %s is inconclusive: too few frames were measured.", a->name, b->name);
    return arena_format(arena, "%s against %s is inconclusive: from %.1f%% faster to %.1f%% slower.", a->name, b->name,
                        100 * (1 - ratio.low), 100 * (ratio.high - 1));
}

Sentences findings_of_sweep(Arena *arena, const Run *run)
{
    Sentences sentences = {};
    const CaseList *cases = &run->request->cases;
    for (size_t control = 0; run->request->sweep_key && control < cases->count; control++) {
        if (!is_ranked(cases, control))
            continue;
        const char *feature = feature_name(cases->items[control].feature);
        WinnerChange changes[SWEEP_LIMIT];
        size_t count = ranking_changes(run, control, changes);
        if (!count)
            say(arena, &sentences,
                arena_format(arena, "The cheapest %s technique does not clearly change with %s.", feature,
                             run->request->sweep_key));
        for (const WinnerChange *change = changes; change < changes + count; change++)
            say(arena, &sentences,
                arena_format(arena, "The cheapest %s technique changes from %s at %s to %s at %s.", feature,
                             cases->items[change->from].name, run->measurements[change->before].setting,
                             cases->items[change->to].name, run->measurements[change->after].setting));
    }
    return sentences;
}

/* A technique against itself should get no verdict. */
static void note_failed_controls(Arena *arena, Sentences *notes, const CaseList *cases, const Measurement *measurement,
                                 const char *where)
{
    for (size_t i = 0; i < measurement->analysis.comparison_count; i++) {
        const Comparison *comparison = &measurement->analysis.comparisons[i];
        const Case *a = &cases->items[comparison->a];
        const Case *b = &cases->items[comparison->b];
        if (a->technique == b->technique && comparison->parts[WHOLE_TRACE].verdict >= VERDICT_A_FASTER)
            say(arena, notes,
                arena_format(arena,
                             "%s%s and %s are one technique, so that verdict is false. Up to one run in 20 gives one.",
                             where, a->name, b->name));
    }
}

static void note_measurement(Arena *arena, Sentences *notes, const RunRequest *request, const Measurement *measurement)
{
    const char *where = *measurement->setting ? arena_format(arena, "With %s: ", measurement->setting) : "";
    const Series *series = &measurement->recording.gpu;
    const Analysis *analysis = &measurement->analysis;
    const Noise *noise = &analysis->noise;
    if (noise->drifted)
        say(arena, notes,
            arena_format(arena,
                         "%sFrame times drifted by %+.0f%% during the run. Interleaving keeps the comparisons fair, "
                         "but not the times themselves.",
                         where, 100 * noise->drift.estimate));
    for (TelescopeUse use = 0; use < TELESCOPE_USE_COUNT; use++)
        if (series->shares[use] > 0 && !analysis->pose_counts[use])
            say(arena, notes,
                arena_format(arena, "%sNo pose with the telescope %s was measured, so the costs leave those out.",
                             where, part_title((int)use)));
    if (measurement->scene->world.telescope.enabled && series->shares[TELESCOPE_SHUT] == 1)
        say(arena, notes,
            arena_format(arena,
                         "%sThe telescope is shut all through this trace, so its techniques had nothing to draw.",
                         where));
    if (analysis->late_pipelines)
        say(arena, notes,
            arena_format(arena, "%s%u pipelines were made during timed frames, and inflate their CPU times.", where,
                         analysis->late_pipelines));
    note_failed_controls(arena, notes, &request->cases, measurement, where);
}

static void note_noise(Arena *arena, Sentences *notes, const Run *run)
{
    size_t outliers = 0;
    size_t frame_count = 0;
    bool too_short = false;
    for (const Measurement *each = run->measurements; each < run->measurements + run->measurement_count; each++) {
        size_t round_count = each->recording.gpu.round_count;
        outliers += each->analysis.noise.outliers;
        frame_count += round_count * run->request->cases.count;
        too_short |= round_count <= BATCH_POSES && each->recording.stopped == STOP_TIME;
    }
    if ((double)outliers > NOTABLE_OUTLIERS * (double)frame_count)
        say(arena, notes,
            arena_format(
                arena,
                "%zu of %zu frames were outliers, over %.0f%% slower than their pose's best. They count in the "
                "percentiles, and not in the costs.",
                outliers, frame_count, 100 * OUTLIER_EXCESS));
    if (too_short)
        say(arena, notes,
            "Too few frames fit in the time to shed noise. Raise --seconds, lower --scale or name fewer techniques.");
}

static bool has_rasteriser_threads(const DestinationInfo *place)
{
    const char *threads = lavapipe_threads();
    return !place->serial && strcmp(place->device.driver, "lavapipe") == 0 && threads && strcmp(threads, "0") != 0;
}

Sentences findings_to_note(Arena *arena, const Results *results)
{
    const Run *run = results->run;
    Sentences notes = {};
    if (run->failure)
        say(arena, &notes,
            arena_format(arena, "These results are partial: the times are sound, but a later step failed: %s.",
                         run->failure));
    else if (run->partial)
        say(arena, &notes,
            "These results are partial: the run was interrupted, and what came after, such as the golden check, is "
            "missing.");
    if (results->place->device.software)
        say(arena, &notes, software_caveat);
    if (has_rasteriser_threads(results->place))
        say(arena, &notes,
            "lavapipe rasterised on threads of its own, so vertex work may hide behind them and look nearly free. "
            "LP_NUM_THREADS=0 makes a frame's time the sum of its work.");
    if (results->place->throttled)
        say(arena, &notes, "The headset was throttled by heat during the run.");
    if (results->place->in_xr_session)
        say(arena, &notes, "Measured inside an OpenXR session, with foveation off.");
    else if (results->place->serial)
        say(arena, &notes,
            "Measured outside an OpenXR session: the headset's own shell and compositor may have shared the GPU, "
            "and its clock may differ from an app's.");
    for (size_t i = 0; i < run->measurement_count; i++)
        note_measurement(arena, &notes, run->request, &run->measurements[i]);
    note_noise(arena, &notes, run);
    if (run->goldens.driver_note)
        say(arena, &notes, run->goldens.driver_note);
    return notes;
}
