/* A run's results in words. The terminal, summary.md, results.json and the page all say them alike. */
#pragma once

#include "bench/cli/destination.h"
#include "bench/measure/ranking.h"

/* A run, and where and when it was made. */
typedef struct {
    const Run *run;
    const DestinationInfo *place;
    const char *started; /* ISO 8601, UTC */
} Results;

typedef struct {
    const char **lines;
    size_t count;
} Sentences;

extern const char software_caveat[];

/* "at the eye", "whole trace" */
const char *part_title(int part);

/* The scene, the display and the device. */
const char *finding_setup(Arena *arena, const Results *results);

/* How much was measured, and why it stopped. */
const char *finding_stop(Arena *arena, const Measurement *measurement);

/* Which technique of a ranked feature wins. */
const char *finding_winner(Arena *arena, const CaseList *cases, const Analysis *analysis, size_t control);

const char *finding_verdict(Arena *arena, const CaseList *cases, const Analysis *analysis,
                            const Comparison *comparison);

/* Whether and where the winners of a sweep change. */
Sentences findings_of_sweep(Arena *arena, const Run *run);

/* What a reader must know before relying on the numbers. */
Sentences findings_to_note(Arena *arena, const Results *results);
