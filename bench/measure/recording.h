/* Runs a schedule until the stopping rule or the user ends it, and keeps what comes back. */
#pragma once

#include "bench/golden/golden.h"
#include "bench/measure/progress.h"
#include "bench/measure/schedule.h"
#include "bench/stats/stopping.h"

/* What a measurement needs from its caller. */
typedef struct {
    Arena *arena;
    const Scene *scene;
    const CaseList *cases;
    MeasureSettings settings;
    const JobRunner *runner;
    Progress *progress;
    const char *label; /* added to the stages' names, such as " msaa=4" */
} Bench;

typedef struct {
    Schedule schedule;
    StopReason stopped;
    Series gpu, cpu; /* whole rounds only */
    Sample *timed;   /* the same frames, in the order drawn; finished_s counts from the start of measuring */
    Sample inspected[CASE_LIMIT][TELESCOPE_USE_COUNT];
    Image pictures[CASE_LIMIT + FEATURE_COUNT][TELESCOPE_USE_COUNT]; /* indexed as Schedule.step_cases */
} Recording;

/* After Ctrl-C there may be no round at all. Pictures go in an arena of their own, since they are large. */
bool recording_make(const Bench *bench, Arena *picture_arena, Recording *recording, Error *error);
