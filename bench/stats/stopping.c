#include "bench/stats/stopping.h"

/* A spread that is small by luck would end the run with too narrow an interval. So the first look waits for a
 * fair sample, and a second look, at half as many rounds again, must agree. */
enum { FIRST_LOOK_ROUND = 72 };

/* A large difference need not be known to the last fraction of a percent: this share of it is enough. */
static const double SHARE_OF_DIFFERENCE = 0.03;

static bool is_alone(const Series *series, size_t index)
{
    for (size_t other = 0; other < series->case_count; other++)
        if (other != index && series->groups[other] == series->groups[index])
            return false;
    return true;
}

static bool is_precise(const Series *series, double precision)
{
    Arena arena = {};
    SteadyTimes steady = steady_from(&arena, series);
    bool precise = true;
    for (size_t a = 0; precise && a < series->case_count; a++) {
        /* With no ratio to know, the frame's own time is the result. */
        if (is_alone(series, a)) {
            Interval mean = interval_of_mean(&steady.poses, steady_times(&steady, a), nullptr);
            precise = interval_half_width(mean) <= precision * mean.estimate;
        }
        for (size_t b = a + 1; precise && b < series->case_count; b++) {
            if (series->groups[a] != series->groups[b])
                continue;
            Interval ratio = interval_of_ratio(&steady.poses, steady_times(&steady, a), steady_times(&steady, b));
            precise =
                log(ratio.high / ratio.low) / 2 <= fmax(precision, SHARE_OF_DIFFERENCE * fabs(log(ratio.estimate)));
        }
    }
    arena_free(&arena);
    return precise;
}

StopReason stopping_check(StoppingRule *rule, const Series *series)
{
    size_t count = series->round_count;
    if (count < LEAST_ROUNDS)
        return STOP_NOT_YET;

    if (rule->precision > 0 && count >= FIRST_LOOK_ROUND && count >= rule->next_look_round) {
        bool precise = is_precise(series, rule->precision);
        if (precise && rule->was_precise)
            return STOP_PRECISE;
        rule->was_precise = precise;
        rule->next_look_round = count + count / 2;
    }
    double spent_s = series->rounds[count - 1].finished_s;
    return spent_s + spent_s / (double)count > rule->seconds ? STOP_TIME : STOP_NOT_YET;
}

const char *stop_reason_name(StopReason reason)
{
    return (const char *[]){"running", "precise", "time", "frame_limit", "interrupted"}[reason];
}
