/* Means and ratios over a stratified sample of poses, with 95% intervals. */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* NaN stands for what the data cannot tell: the bounds from one value, and all three from none. */
typedef struct {
    double estimate, low, high;
} Interval;

#define INTERVAL_UNKNOWN ((Interval){NAN, NAN, NAN})

constexpr int STRATUM_LIMIT = 3;

/* How values were sampled. They come in the order in which they were measured. */
typedef struct {
    size_t count;
    const uint8_t *strata;        /* of each value */
    double shares[STRATUM_LIMIT]; /* of the population; a stratum with none is left out */
    /* For values that were spread evenly through a trace: the index of the one that follows each there, within its
     * stratum, where the first follows the last. It narrows ratios. nullptr treats them as a random sample. */
    const uint32_t *successors;
} Sampling;

Sampling sampling_within(Sampling sampling, int stratum);

/* What each value of a stratum counts for. Over all values they sum to one. Returns how many values count. */
size_t sampling_weights(const Sampling *sampling, double weights[STRATUM_LIMIT]);

/* The two-sided 95% point of Student's t, for one degree of freedom or more. */
double student_95(double freedom);

/* The mean of a, or of a - b unless b is nullptr. */
Interval interval_of_mean(const Sampling *sampling, const double *a, const double *b);

/* mean(a) / mean(b), for positive values such as frame times. */
Interval interval_of_ratio(const Sampling *sampling, const double *a, const double *b);

/* The same for values of either sign, by Fieller's method. Unknown if mean(b) cannot be told from zero. */
Interval interval_of_signed_ratio(const Sampling *sampling, const double *a, const double *b);

static inline double interval_half_width(Interval interval)
{
    return (interval.high - interval.low) / 2;
}

static inline bool interval_excludes(Interval interval, double value)
{
    return interval.low > value || interval.high < value;
}
