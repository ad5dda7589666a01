#include "bench/measure/analysis.h"

static Sampling poses_in(const SteadyTimes *steady, int part)
{
    return part == WHOLE_TRACE ? steady->poses : sampling_within(steady->poses, part);
}

static Sampling rounds_of(Arena *arena, const Series *series, const SteadyTimes *steady)
{
    uint8_t *strata = ARENA_NEW(arena, uint8_t, series->round_count);
    for (size_t round = 0; round < series->round_count; round++)
        strata[round] = series->rounds[round].stratum;
    Sampling rounds = steady->poses;
    rounds.count = series->round_count;
    rounds.strata = strata;
    rounds.successors = nullptr;
    return rounds;
}

static Percentiles case_percentiles(Arena *arena, const Sampling *rounds, const Series *series, size_t case_index)
{
    double *times = ARENA_NEW(arena, double, rounds->count);
    for (size_t round = 0; round < rounds->count; round++)
        times[round] = series->ms[round * series->case_count + case_index];
    return percentiles_of(rounds, times);
}

static void add_counts(Analysis *analysis, const Recording *recording, const Sampling *rounds, double budget_ms)
{
    double weights[STRATUM_LIMIT];
    sampling_weights(rounds, weights);
    size_t case_count = recording->gpu.case_count;
    for (size_t frame = 0; frame < rounds->count * case_count; frame++) {
        const Sample *sample = &recording->timed[frame];
        CaseResult *result = &analysis->cases[recording->schedule.step_cases[sample->step]];
        double weight = weights[rounds->strata[frame / case_count]];
        result->over_budget += weight * (fmax(sample->gpu_ms, sample->cpu_ms) > budget_ms);
        result->draws += weight * sample->stats.draws;
        result->triangles += weight * (double)sample->stats.triangles;
        result->render_passes += weight * sample->stats.render_passes;
        result->attachment_bytes += weight * (double)sample->stats.attachment_bytes;
        result->memory_bytes = fmax(result->memory_bytes, (double)sample->stats.memory_bytes);
        analysis->late_pipelines += sample->stats.late_pipelines;
    }
}

/* An inspected frame stands alone, with no repeat to shed its noise. So it gives each pass's share of the frame, and
 * the timed frames give the frame's length. */
static void add_inspection(CaseResult *result, const Sample *inspected, const double *shares)
{
    result->pass_times_believed = true;
    for (TelescopeUse use = 0; use < TELESCOPE_USE_COUNT; use++) {
        if (shares[use] == 0)
            continue;
        result->pixels += shares[use] * (double)inspected[use].pixels;
        result->pass_times_believed &= inspected[use].pass_times_believed;
        double scale = result->costs[use].frame_gpu_ms.estimate / inspected[use].gpu_ms;
        result->pass_times_believed &= isfinite(scale);
        for (PassKind pass = 0; pass < PASS_COUNT; pass++)
            result->pass_ms[pass] += shares[use] * inspected[use].pass_ms[pass] * scale;
    }
    if (result->pixels == 0)
        result->pixels = NAN;
}

static Cost cost_of(const SteadyTimes *gpu, const SteadyTimes *cpu, size_t index, size_t control, int part)
{
    Sampling poses = poses_in(gpu, part);
    return (Cost){interval_of_mean(&poses, steady_times(gpu, index), nullptr),
                  interval_of_mean(&poses, steady_times(gpu, index), steady_times(gpu, control)),
                  interval_of_mean(&poses, steady_times(cpu, index), steady_times(cpu, control))};
}

static const double *added_times(Arena *arena, const SteadyTimes *steady, size_t index, size_t control)
{
    double *added = ARENA_NEW(arena, double, steady->poses.count);
    for (size_t pose = 0; pose < steady->poses.count; pose++)
        added[pose] = steady_times(steady, index)[pose] - steady_times(steady, control)[pose];
    return added;
}

static Comparison compare_cases(const SteadyTimes *gpu, const SteadyTimes *cpu, size_t a, size_t b, size_t control)
{
    Arena arena = {};
    const double *added_a = added_times(&arena, gpu, a, control);
    const double *added_b = added_times(&arena, gpu, b, control);
    Comparison comparison = {.a = a, .b = b};
    for (int part = 0; part < COST_PART_COUNT; part++) {
        Sampling poses = poses_in(gpu, part);
        Interval frame_ratio = interval_of_ratio(&poses, steady_times(gpu, a), steady_times(gpu, b));
        comparison.parts[part] = (Contrast){
            .frame_ratio = frame_ratio,
            .added_ratio = interval_of_signed_ratio(&poses, added_a, added_b),
            .inverse_added_ratio = interval_of_signed_ratio(&poses, added_b, added_a),
            .verdict = verdict_of(frame_ratio),
            .cpu_verdict = verdict_of(interval_of_ratio(&poses, steady_times(cpu, a), steady_times(cpu, b))),
        };
    }
    arena_free(&arena);
    return comparison;
}

Analysis analyse(const Bench *bench, const Recording *recording)
{
    Arena scratch = {};
    const CaseList *cases = bench->cases;
    Analysis analysis = {.gpu = steady_from(bench->arena, &recording->gpu),
                         .cases = ARENA_NEW(bench->arena, CaseResult, cases->count)};
    const SteadyTimes *gpu = &analysis.gpu;
    SteadyTimes cpu = steady_from(&scratch, &recording->cpu);
    Sampling rounds = rounds_of(&scratch, &recording->gpu, gpu);
    analysis.noise = noise_of(&recording->gpu, gpu);
    analysis.pose_counts[WHOLE_TRACE] = gpu->poses.count;
    for (size_t pose = 0; pose < gpu->poses.count; pose++)
        analysis.pose_counts[gpu->poses.strata[pose]]++;
    add_counts(&analysis, recording, &rounds, frame_budget_ms(bench->scene));

    for (size_t a = 0; a < cases->count; a++) {
        size_t control = cases->items[a].control;
        CaseResult *result = &analysis.cases[a];
        result->gpu_ms = case_percentiles(&scratch, &rounds, &recording->gpu, a);
        result->cpu_ms = case_percentiles(&scratch, &rounds, &recording->cpu, a);
        result->flip = (FlipScore){NAN, NAN};
        for (int part = 0; part < COST_PART_COUNT; part++)
            result->costs[part] = cost_of(gpu, &cpu, a, control, part);
        add_inspection(result, recording->inspected[a], recording->gpu.shares);
        for (size_t b = a + 1; a != control && b < control + cases_in_feature(cases, control); b++)
            ARENA_APPEND(bench->arena, analysis.comparisons, analysis.comparison_count,
                         compare_cases(gpu, &cpu, a, b, control));
    }
    arena_free(&scratch);
    return analysis;
}

static Verdict turned(Verdict verdict)
{
    if (verdict == VERDICT_A_FASTER)
        return VERDICT_B_FASTER;
    return verdict == VERDICT_B_FASTER ? VERDICT_A_FASTER : verdict;
}

Contrast analysis_contrast(const Analysis *analysis, size_t a, size_t b, int part)
{
    for (size_t i = 0; i < analysis->comparison_count; i++) {
        const Comparison *comparison = &analysis->comparisons[i];
        Contrast contrast = comparison->parts[part];
        Interval ratio = contrast.frame_ratio;
        if (comparison->a == a && comparison->b == b)
            return contrast;
        if (comparison->a == b && comparison->b == a)
            return (Contrast){{1 / ratio.estimate, 1 / ratio.high, 1 / ratio.low},
                              contrast.inverse_added_ratio,
                              contrast.added_ratio,
                              turned(contrast.verdict),
                              turned(contrast.cpu_verdict)};
    }
    return (Contrast){INTERVAL_UNKNOWN, INTERVAL_UNKNOWN, INTERVAL_UNKNOWN, VERDICT_INCONCLUSIVE, VERDICT_INCONCLUSIVE};
}
