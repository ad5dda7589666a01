/* How the machine behaved while it was measured. */
#pragma once

#include "bench/stats/series.h"

/* A frame is an outlier if it took this much longer than the same case's steady time at the same pose. */
constexpr double OUTLIER_EXCESS = 0.25;

typedef struct {
    Interval drift;  /* how much slower the last round ran than the first, as a share: the trend's, not theirs */
    bool drifted;    /* surely, and by more than 5% */
    double wander;   /* the standard deviation of the machine's speed between repeats of a round, as a share */
    size_t outliers; /* frames */
} Noise;

Noise noise_of(const Series *series, const SteadyTimes *steady);

static inline bool is_outlier(double ms, double steady_ms)
{
    return ms > steady_ms * (1 + OUTLIER_EXCESS);
}
