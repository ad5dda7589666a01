/* Every frame that a measurement may draw, in order: warm-up, pictures and inspection, then the timed rounds. */
#pragma once

#include "bench/measure/cases.h"
#include "bench/measure/survey.h"
#include "bench/runner/job.h"

typedef struct {
    double seconds;
    double precision; /* see StoppingRule */
    uint64_t seed;
    bool timing_only; /* no pictures */
} MeasureSettings;

typedef struct {
    Survey survey;
    Step *steps;
    /* The case that each step draws. CASE_LIMIT + feature stands for the feature's reference technique. */
    uint8_t *step_cases;
    size_t step_count;
    size_t first_timed_step; /* from here, each cases->count steps are a round */
    size_t round_limit;
} Schedule;

/* The most frames that are timed in so long, besides the rounds that every run draws. */
size_t schedule_frame_limit(double seconds);

Schedule schedule_make(Arena *arena, const Scene *scene, const CaseList *cases, const MeasureSettings *settings,
                       const DeviceInfo *device);
