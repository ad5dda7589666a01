/* What a recording says about each case and each pair of cases. */
#pragma once

#include "bench/measure/recording.h"
#include "bench/stats/noise.h"
#include "bench/stats/percentiles.h"
#include "bench/stats/verdict.h"

/* A part of the trace: the frames of one TelescopeUse, or all of them. */
enum { WHOLE_TRACE = TELESCOPE_USE_COUNT, COST_PART_COUNT };

typedef struct {
    Interval frame_gpu_ms;
    Interval added_gpu_ms, added_cpu_ms;
} Cost;

/* Counts are means over the trace. NaN where the driver cannot tell. */
typedef struct {
    Percentiles gpu_ms, cpu_ms;
    Cost costs[COST_PART_COUNT];
    double over_budget; /* the share of frames that miss the headset's rate */
    double draws, triangles, pixels, render_passes;
    double attachment_bytes;
    double memory_bytes; /* the most that a frame used */
    bool pass_times_believed;
    double pass_ms[PASS_COUNT];
    FlipScore flip; /* NaN until quality is judged */
} CaseResult;

/* Ratios are a over b, but for the inverse. */
typedef struct {
    Interval frame_ratio;
    Interval added_ratio, inverse_added_ratio;
    Verdict verdict, cpu_verdict;
} Contrast;

typedef struct {
    size_t a, b; /* cases of one feature, neither its control */
    Contrast parts[COST_PART_COUNT];
} Comparison;

typedef struct {
    SteadyTimes gpu;
    Noise noise;
    size_t pose_counts[COST_PART_COUNT];
    uint32_t late_pipelines;
    CaseResult *cases;
    Comparison *comparisons;
    size_t comparison_count;
} Analysis;

/* The recording must hold a round. */
Analysis analyse(const Bench *bench, const Recording *recording);

/* The comparison of two cases in either order, turned so that `a` is the first. */
Contrast analysis_contrast(const Analysis *analysis, size_t a, size_t b, int part);

static inline double frame_budget_ms(const Scene *scene)
{
    return 1000.0 / scene->headset.hz;
}
