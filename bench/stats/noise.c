#include "bench/stats/noise.h"

static const double NOTABLE_DRIFT = 0.05;

/* The mean log time of a round's frames. Rounds of one group would have one level on a perfectly steady machine. */
typedef struct {
    double time_s, level;
    uint32_t group;
} Point;

typedef struct {
    Interval slope; /* of the level, per second */
    double spread;  /* of the levels about their groups' means */
} Trend;

/* Least squares, with an intercept for each group. */
static Trend trend_of(Arena *arena, const Point *points, size_t count, size_t group_count)
{
    Point *sums = ARENA_NEW(arena, Point, group_count);
    double *sizes = ARENA_NEW(arena, double, group_count);
    double freedom = (double)count;
    for (size_t i = 0; i < count; i++) {
        sums[points[i].group].time_s += points[i].time_s;
        sums[points[i].group].level += points[i].level;
        freedom -= sizes[points[i].group]++ == 0;
    }
    double time_squares = 0;
    double level_squares = 0;
    double products = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t group = points[i].group;
        double time_s = points[i].time_s - sums[group].time_s / sizes[group];
        double level = points[i].level - sums[group].level / sizes[group];
        time_squares += time_s * time_s;
        level_squares += level * level;
        products += time_s * level;
    }
    if (freedom < 2 || time_squares <= 0)
        return (Trend){INTERVAL_UNKNOWN, NAN};
    double slope = products / time_squares;
    double variance = fmax(level_squares - slope * products, 0) / (freedom - 1) / time_squares;
    double margin = student_95(freedom - 1) * sqrt(variance);
    return (Trend){{slope, slope - margin, slope + margin}, sqrt(level_squares / freedom)};
}

Noise noise_of(const Series *series, const SteadyTimes *steady)
{
    Arena arena = {};
    Noise noise = {};
    Point *rounds = ARENA_NEW(&arena, Point, series->round_count);
    Point *first_rounds = ARENA_NEW(&arena, Point, steady->drawn_count);
    size_t pose_count = 0;
    for (size_t i = 0; i < series->round_count; i++) {
        const Round *round = &series->rounds[i];
        double level = 0;
        for (size_t each = 0; each < series->case_count; each++) {
            double ms = series->ms[i * series->case_count + each];
            level += log(fmax(ms, LEAST_MS)) / (double)series->case_count;
            noise.outliers += is_outlier(ms, steady_times(steady, each)[round->pose]);
        }
        rounds[i] = (Point){round->finished_s, level, round->pose};
        if (round->pose == pose_count)
            first_rounds[pose_count++] = (Point){round->finished_s, level, round->stratum};
    }

    /* Repeats of a pose show drift free of the poses' own costs, but only over seconds. In a long run the trend
     * across poses is the sharper, as they are spread evenly over the trace at all times. */
    Trend within = trend_of(&arena, rounds, series->round_count, pose_count);
    Trend across = trend_of(&arena, first_rounds, pose_count, STRATUM_LIMIT);
    bool use_across =
        isnan(within.slope.estimate) || interval_half_width(across.slope) < interval_half_width(within.slope);
    Interval slope = use_across ? across.slope : within.slope;
    double span_s = series->round_count ? rounds[series->round_count - 1].time_s - rounds[0].time_s : 0;
    noise.drift = (Interval){expm1(slope.estimate * span_s), expm1(slope.low * span_s), expm1(slope.high * span_s)};
    noise.drifted = interval_excludes(noise.drift, 0) && fabs(noise.drift.estimate) > NOTABLE_DRIFT;
    noise.wander = within.spread;
    arena_free(&arena);
    return noise;
}
