#pragma once

#include "bench/stats/interval.h"

typedef struct {
    double median, p95, p99;
} Percentiles;

/* Of the population, so each value counts by its stratum's weight. Each is a value that was seen. */
Percentiles percentiles_of(const Sampling *sampling, const double *values);

/* Any one of them, such as the median for a share of 0.5. */
double percentile_of(const Sampling *sampling, const double *values, double share);
