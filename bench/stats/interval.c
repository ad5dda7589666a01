#include "bench/stats/interval.h"

/* A sample of a few dozen values can show a correlation near one by chance, which would swamp the interval. */
static const double CORRELATION_LIMIT = 0.8;

/* Fewer values lie too far apart in a trace to resemble their successors. */
enum { LEAST_NEIGHBOURLY_VALUES = 24 };

/* Golden-ratio steps leave gaps of three sizes, so their mean misses even a smooth cost's, by about its standard
 * deviation over their number. This many times the square of that is allowed for. */
static const double UNEVENNESS = 2;

/* The values a * a_factor + b * b_factor. */
typedef struct {
    const double *a, *b;
    double a_factor, b_factor;
} Blend;

typedef struct {
    double mean;
    double variance; /* of the mean, were the values independent */
    double reach;    /* standard errors from the mean to a bound, allowing for correlation */
} Moments;

typedef struct {
    double count, mean, squares;
} Tally;

typedef struct {
    double squares[STRATUM_LIMIT];
    double correlation_factor; /* by which a mean's variance grows, as each resembles the one before; at least one */
} Residuals;

typedef struct {
    double variance, freedom; /* of one value */
} Spread;

Sampling sampling_within(Sampling sampling, int stratum)
{
    for (int other = 0; other < STRATUM_LIMIT; other++)
        sampling.shares[other] = other == stratum;
    return sampling;
}

size_t sampling_weights(const Sampling *sampling, double weights[STRATUM_LIMIT])
{
    size_t counts[STRATUM_LIMIT] = {};
    for (size_t i = 0; i < sampling->count; i++)
        counts[sampling->strata[i]] += sampling->shares[sampling->strata[i]] > 0;

    size_t total = 0;
    double seen_share = 0;
    for (int stratum = 0; stratum < STRATUM_LIMIT; stratum++) {
        total += counts[stratum];
        seen_share += counts[stratum] ? sampling->shares[stratum] : 0;
    }
    for (int stratum = 0; stratum < STRATUM_LIMIT; stratum++)
        weights[stratum] = counts[stratum] ? sampling->shares[stratum] / seen_share / (double)counts[stratum] : 0;
    return total;
}

double student_95(double freedom)
{
    /* Below three the series converges too slowly, so exact points are joined by curves in 1 / freedom. */
    if (freedom < 2)
        return 4.3027 * pow(12.7062 / 4.3027, 2 / freedom - 1);
    if (freedom < 3)
        return 3.1824 * pow(4.3027 / 3.1824, 6 / freedom - 2);
    /* Fisher's expansion about the normal point (Abramowitz and Stegun 26.7.5). */
    double inverse = 1 / freedom;
    return 1.959964 + inverse * (2.372271 + inverse * (2.822499 + inverse * (2.555850 + inverse * 1.589534)));
}

static double value_at(Blend blend, size_t i)
{
    return blend.a[i] * blend.a_factor + (blend.b ? blend.b[i] * blend.b_factor : 0);
}

static void tally_add(Tally *tally, double value)
{
    double step = value - tally->mean;
    tally->count++;
    tally->mean += step / tally->count;
    tally->squares += step * (value - tally->mean);
}

static bool has_neighbours(const Sampling *sampling, const Tally *stratum)
{
    return sampling->successors && stratum->count >= LEAST_NEIGHBOURLY_VALUES;
}

/* The part of a value that is chance. What it shares with its successor is the trace's own shape, which an even spread
 * of poses averages out. Halving the square leaves the variance of one value. */
static double residual_at(const Sampling *sampling, Blend blend, const Tally *stratum, size_t i)
{
    return has_neighbours(sampling, stratum)
               ? (value_at(blend, i) - value_at(blend, sampling->successors[i])) * M_SQRT1_2
               : value_at(blend, i) - stratum->mean;
}

static Residuals residuals_of(const Sampling *sampling, Blend blend, const Tally *tallies, const double *weights)
{
    Residuals residuals = {};
    double products = 0;
    double squares = 0;
    double previous = 0;
    for (size_t i = 0; i < sampling->count; i++) {
        uint8_t stratum = sampling->strata[i];
        if (weights[stratum] == 0)
            continue;
        double residual = residual_at(sampling, blend, &tallies[stratum], i);
        products += residual * previous;
        squares += residual * residual;
        residuals.squares[stratum] += residual * residual;
        previous = residual;
    }
    double correlation = products > 0 ? fmin(products / squares, CORRELATION_LIMIT) : 0;
    residuals.correlation_factor = (1 + correlation) / (1 - correlation);
    return residuals;
}

/* For a stratum of two values or more. Successive differences overlap, which costs a third of their freedom. */
static Spread spread_of(const Sampling *sampling, const Tally *stratum, double residual_squares)
{
    double count = stratum->count;
    double variance = stratum->squares / (count - 1);
    return has_neighbours(sampling, stratum)
               ? (Spread){(residual_squares + UNEVENNESS * variance) / count, 2 * count / 3}
               : (Spread){variance, count - 1};
}

static Moments moments_of(const Sampling *sampling, Blend blend)
{
    double weights[STRATUM_LIMIT];
    if (!sampling_weights(sampling, weights))
        return (Moments){NAN, NAN, NAN};
    Tally tallies[STRATUM_LIMIT] = {};
    Tally all = {};
    for (size_t i = 0; i < sampling->count; i++) {
        if (weights[sampling->strata[i]] > 0) {
            tally_add(&tallies[sampling->strata[i]], value_at(blend, i));
            tally_add(&all, value_at(blend, i));
        }
    }
    if (all.count < 2)
        return (Moments){all.mean, NAN, NAN};

    Residuals residuals = residuals_of(sampling, blend, tallies, weights);
    Moments moments = {};
    double unsureness = 0; /* Welch and Satterthwaite's denominator */
    double borrowed = 0;
    for (int stratum = 0; stratum < STRATUM_LIMIT; stratum++) {
        const Tally *tally = &tallies[stratum];
        double weight_squares = weights[stratum] * weights[stratum] * tally->count;
        moments.mean += weights[stratum] * tally->count * tally->mean;
        if (tally->count > 1) {
            Spread spread = spread_of(sampling, tally, residuals.squares[stratum]);
            double variance = weight_squares * spread.variance;
            moments.variance += variance;
            unsureness += variance * variance / spread.freedom;
        } else {
            /* A lone value has no spread of its own, so it takes that of the whole sample, doubled for safety. */
            borrowed += 2 * weight_squares * all.squares / (all.count - 1);
        }
    }
    moments.variance += borrowed;
    unsureness += borrowed * borrowed / (all.count - 1);
    double freedom = unsureness > 0 ? fmin(moments.variance * moments.variance / unsureness, all.count - 1) : 1;
    moments.reach = student_95(fmax(freedom, 1)) * sqrt(residuals.correlation_factor);
    return moments;
}

static Moments moments_of_one(const Sampling *sampling, const double *values)
{
    return moments_of(sampling, (Blend){values, nullptr, 1, 0});
}

static double margin_of(Moments moments)
{
    return moments.reach * sqrt(moments.variance);
}

Interval interval_of_mean(const Sampling *sampling, const double *a, const double *b)
{
    /* A machine's speed cancels in a ratio, but not here, and its slow swells would slip through a narrower interval.
     */
    Sampling random = *sampling;
    random.successors = nullptr;
    Moments moments = moments_of(&random, (Blend){a, b, 1, -1});
    return (Interval){moments.mean, moments.mean - margin_of(moments), moments.mean + margin_of(moments)};
}

Interval interval_of_ratio(const Sampling *sampling, const double *a, const double *b)
{
    double mean_a = moments_of_one(sampling, a).mean;
    double mean_b = moments_of_one(sampling, b).mean;
    if (!(mean_a > 0 && mean_b > 0))
        return INTERVAL_UNKNOWN;
    /* Linearised on a log scale, so that swapping a and b inverts the bounds. */
    double factor = exp(margin_of(moments_of(sampling, (Blend){a, b, 1 / mean_a, -1 / mean_b})));
    double ratio = mean_a / mean_b;
    return (Interval){ratio, ratio / factor, ratio * factor};
}

Interval interval_of_signed_ratio(const Sampling *sampling, const double *a, const double *b)
{
    Moments top = moments_of_one(sampling, a);
    Moments bottom = moments_of_one(sampling, b);
    if (!(fabs(bottom.mean) > margin_of(bottom)))
        return INTERVAL_UNKNOWN;

    /* The bounds are the ratios r at which mean(a - r b) is just told from zero: the roots of a quadratic. */
    double ratio = top.mean / bottom.mean;
    double covariance = (moments_of(sampling, (Blend){a, b, 1, 1}).variance - top.variance - bottom.variance) / 2;
    double reach = moments_of(sampling, (Blend){a, b, 1, -ratio}).reach;
    if (!(fabs(bottom.mean) > reach * sqrt(bottom.variance)))
        reach = bottom.reach;
    double square = bottom.mean * bottom.mean - reach * reach * bottom.variance;
    double linear = top.mean * bottom.mean - reach * reach * covariance;
    double constant = top.mean * top.mean - reach * reach * top.variance;
    double root = sqrt(fmax(linear * linear - square * constant, 0));
    return (Interval){ratio, fmin((linear - root) / square, ratio), fmax((linear + root) / square, ratio)};
}
