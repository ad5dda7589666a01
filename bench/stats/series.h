/* Frame times as they were measured, and the steady times that verdicts rest on. */
#pragma once

#include "bench/base/arena.h"
#include "bench/stats/interval.h"

/* One pose, drawn once by every case. */
typedef struct {
    uint32_t pose; /* numbered in the order of their first rounds; later rounds repeat a number */
    uint8_t stratum;
    double finished_s; /* since measuring began */
    uint32_t frame;    /* the pose's place in the trace */
} Round;

/* As for qsort: by stratum, and then by place in the trace. */
int round_trace_order(const Round *a, const Round *b);

/* A clock too coarse for a frame reads zero. This stands in for that where times are divided. */
constexpr double LEAST_MS = 1e-6;

typedef struct {
    const Round *rounds;
    size_t round_count;
    size_t case_count;
    const uint8_t *groups; /* of each case; a group's cases are adjacent, and are compared with each other */
    const double *ms;      /* [round * case_count + case] */
    double shares[STRATUM_LIMIT];
} Series;

/* One time for each case at each pose: the least of its repeats, since noise only adds time, unless repeats.h finds
 * a better. */
typedef struct {
    Sampling poses;     /* those that count: on an unsteady machine, not the last few, which have no repeat */
    size_t drawn_count; /* of all poses */
    double *ms;         /* [case * drawn_count + pose] */
} SteadyTimes;

SteadyTimes steady_from(Arena *arena, const Series *series);

static inline const double *steady_times(const SteadyTimes *steady, size_t case_index)
{
    return steady->ms + case_index * steady->drawn_count;
}
