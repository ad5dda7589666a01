#include "bench/stats/percentiles.h"

#include "bench/base/arena.h"

#include <stdlib.h>

typedef struct {
    double value, weight;
} Weighted;

static int by_value(const void *left, const void *right)
{
    double a = ((const Weighted *)left)->value;
    double b = ((const Weighted *)right)->value;
    return (a > b) - (a < b);
}

static double first_reaching(const Weighted *sorted, size_t count, double share)
{
    double below = 0;
    for (size_t i = 0; i < count; i++) {
        below += sorted[i].weight;
        if (below >= share - 1e-9)
            return sorted[i].value;
    }
    return NAN;
}

static const Weighted *in_order(Arena *arena, const Sampling *sampling, const double *values)
{
    double weights[STRATUM_LIMIT];
    sampling_weights(sampling, weights);
    Weighted *sorted = ARENA_NEW(arena, Weighted, sampling->count);
    for (size_t i = 0; i < sampling->count; i++)
        sorted[i] = (Weighted){values[i], weights[sampling->strata[i]]};
    qsort(sorted, sampling->count, sizeof *sorted, by_value);
    return sorted;
}

double percentile_of(const Sampling *sampling, const double *values, double share)
{
    Arena arena = {};
    double percentile = first_reaching(in_order(&arena, sampling, values), sampling->count, share);
    arena_free(&arena);
    return percentile;
}

Percentiles percentiles_of(const Sampling *sampling, const double *values)
{
    Arena arena = {};
    const Weighted *sorted = in_order(&arena, sampling, values);
    size_t count = sampling->count;
    Percentiles percentiles = {first_reaching(sorted, count, 0.5), first_reaching(sorted, count, 0.95),
                               first_reaching(sorted, count, 0.99)};
    arena_free(&arena);
    return percentiles;
}
