#include "bench/stats/change.h"

#include "bench/base/arena.h"

#include <string.h>

/* Standard deviations between two runs that look perfectly steady from inside, since memory layout, clocks and heat
 * differ from process to process: of a frame's time, and of its ratio to the control's. */
static const double LEAST_RUN_NOISE = 0.03;
static const double RATIO_RUN_NOISE = 0.005;

/* For a run too short to repeat its poses, which cannot tell how steady its machine was. */
static const double UNKNOWN_RUN_NOISE = 0.2;

/* A machine whose speed moves within a run is taken to move as much between runs. */
static double run_noise(const Showing *showing)
{
    return fmax(isnan(showing->wander) ? UNKNOWN_RUN_NOISE : showing->wander,
                fmax(showing->drift / 2, LEAST_RUN_NOISE));
}

/* A longer run does not average this noise away, so it is added whole. */
static Interval widened(Interval ratio, double old_noise, double new_noise)
{
    double factor = exp(hypot(log(ratio.high / ratio.estimate), 1.96 * hypot(old_noise, new_noise)));
    return (Interval){ratio.estimate, ratio.estimate / factor, ratio.estimate * factor};
}

Change change_between(const Showing *old, const Showing *new)
{
    /* Runs of one trace and seed draw the same poses in the same order, so the poses' own costs cancel. For other
     * runs the pairs are arbitrary, which only widens the interval. */
    Arena arena = {};
    Sampling poses = old->poses;
    poses.successors = nullptr;
    poses.count = old->poses.count < new->poses.count ? old->poses.count : new->poses.count;
    if (memcmp(old->poses.strata, new->poses.strata, poses.count) != 0)
        poses = (Sampling){poses.count, ARENA_NEW(&arena, uint8_t, poses.count), {1}, nullptr};

    double *at_old_speed = ARENA_NEW(&arena, double, poses.count);
    for (size_t pose = 0; pose < poses.count; pose++)
        at_old_speed[pose] = new->ms[pose] * old->control_ms[pose] / new->control_ms[pose];
    Change change = {
        .old_ms = interval_of_mean(&poses, old->ms, nullptr).estimate,
        .new_ms = interval_of_mean(&poses, new->ms, nullptr).estimate,
        .frame = widened(interval_of_ratio(&poses, new->ms, old->ms), run_noise(old), run_noise(new)),
        .against_control = INTERVAL_UNKNOWN,
    };
    if (old->ms != old->control_ms)
        change.against_control =
            widened(interval_of_ratio(&poses, at_old_speed, old->ms), RATIO_RUN_NOISE, RATIO_RUN_NOISE);
    arena_free(&arena);
    return change;
}

bool change_is_regression(const Change *change, double share)
{
    return change->frame.low > 1 + share ||
           (change->against_control.low > 1 + share && change->frame.estimate > 1 + share);
}
