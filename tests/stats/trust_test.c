/* How often verdicts and intervals are wrong, over many seeded runs on simulated machines. */
#include "bench/base/random.h"
#include "bench/stats/change.h"
#include "bench/stats/noise.h"
#include "bench/stats/verdict.h"
#include "tests/stats/synthetic.h"

#include <criterion/criterion.h>

enum { RUNS = 1000 };

static const Machine SILENT = {};
static const Machine CALM = {.jitter = 0.01};
static const Machine HOSTILE = {
    .jitter = 0.02, .swell = 0.08, .spike_chance = 0.15, .burst_chance = 0.01, .drift = 0.2};
static const Machine SPIKY = {.jitter = 0.01, .spike_chance = 0.1};
static const Machine SHIFTING = {.jitter = 0.01, .shift_chance = 0.06};
static const Machine DRIFTING = {.jitter = 0.01, .drift = 0.5};
static const Machine SWELLING = {.jitter = 0.01, .swell = 0.15};
static const Machine BURSTING = {.jitter = 0.01, .burst_chance = 0.02};
#define MACHINES {CALM, HOSTILE, SPIKY, DRIFTING, SWELLING, BURSTING, SHIFTING}

/* Shares of the runs. */
typedef struct {
    double a_faster, b_faster, same;
    double ratio_covered, added_covered, added_ratio_covered;
    double stopped_early, drifted;
    double added_ratio_error, added_ratio_miss; /* means, with the error's sign and without */
    double added_ratio_margin;
} Rates;

static bool covers(Interval interval, double truth)
{
    return !interval_excludes(interval, truth);
}

static void count_run(Arena *arena, const Outcome *outcome, Rates *rates)
{
    const Sampling *poses = &outcome->steady.poses;
    const double *off = steady_times(&outcome->steady, SYNTHETIC_OFF);
    const double *a = steady_times(&outcome->steady, SYNTHETIC_A);
    const double *b = steady_times(&outcome->steady, SYNTHETIC_B);
    const double *truth = outcome->true_ms;
    double *added_a = ARENA_NEW(arena, double, poses->count);
    double *added_b = ARENA_NEW(arena, double, poses->count);
    for (size_t pose = 0; pose < poses->count; pose++) {
        added_a[pose] = a[pose] - off[pose];
        added_b[pose] = b[pose] - off[pose];
    }
    double true_added_ms = truth[SYNTHETIC_A] - truth[SYNTHETIC_OFF];
    Interval ratio = interval_of_ratio(poses, a, b);
    rates->a_faster += (verdict_of(ratio) == VERDICT_A_FASTER) / (double)RUNS;
    rates->b_faster += (verdict_of(ratio) == VERDICT_B_FASTER) / (double)RUNS;
    rates->same += (verdict_of(ratio) == VERDICT_SAME) / (double)RUNS;
    rates->ratio_covered += covers(ratio, truth[SYNTHETIC_A] / truth[SYNTHETIC_B]) / (double)RUNS;
    rates->added_covered += covers(interval_of_mean(poses, a, off), true_added_ms) / (double)RUNS;
    Interval added_ratio = interval_of_signed_ratio(poses, added_b, added_a);
    double true_added_ratio = (truth[SYNTHETIC_B] - truth[SYNTHETIC_OFF]) / true_added_ms;
    rates->added_ratio_covered += covers(added_ratio, true_added_ratio) / (double)RUNS;
    rates->added_ratio_error += (added_ratio.estimate - true_added_ratio) / RUNS;
    rates->added_ratio_miss += fabs(added_ratio.estimate - true_added_ratio) / RUNS;
    rates->added_ratio_margin += interval_half_width(added_ratio) / RUNS;
    rates->stopped_early += (outcome->stopped == STOP_PRECISE) / (double)RUNS;
    rates->drifted += noise_of(&outcome->series, &outcome->steady).drifted / (double)RUNS;
}

static Rates rates_of(Experiment experiment)
{
    Rates rates = {};
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        Arena arena = {};
        Outcome outcome = synthetic_run(&arena, &experiment, seed, seed);
        count_run(&arena, &outcome, &rates);
        arena_free(&arena);
    }
    cr_log_info("%g s: a %.3f b %.3f same %.3f; covered %.3f %.3f %.3f; early %.3f; drifted %.3f; miss %.4f of %.4f",
                experiment.seconds, rates.a_faster, rates.b_faster, rates.same, rates.ratio_covered,
                rates.added_covered, rates.added_ratio_covered, rates.stopped_early, rates.drifted,
                rates.added_ratio_miss, rates.added_ratio_margin);
    return rates;
}

Test(trust, a_technique_against_itself_rarely_gets_a_verdict)
{
    const Machine machines[] = MACHINES;
    const double lengths_s[] = {0.9, 1.6, 3, 6, 20};
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        for (size_t length = 0; length < 5; length++) {
            Rates rates = rates_of((Experiment){machines[i], .b_added = 1, .seconds = lengths_s[length]});
            cr_expect_leq(rates.a_faster + rates.b_faster, 0.05, "machine %zu, %g s", i, lengths_s[length]);
        }
    }
}

Test(trust, ratios_are_covered_on_every_machine)
{
    const Machine machines[] = MACHINES;
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        for (int seconds = 2; seconds <= 8; seconds *= 2) {
            Rates rates = rates_of((Experiment){machines[i], .b_added = 0.25, .seconds = seconds});
            cr_expect_geq(rates.ratio_covered, 0.94, "machine %zu, %d s", i, seconds);
            cr_expect_geq(rates.added_ratio_covered, 0.94, "machine %zu, %d s", i, seconds);
        }
    }
}

Test(trust, ratios_are_covered_in_runs_long_enough_to_choose_between_rounds)
{
    const Machine machines[] = MACHINES;
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        for (int hitch_ms = 0; hitch_ms <= 40; hitch_ms += 20) {
            Rates rates = rates_of(
                (Experiment){machines[i], .b_added = 0.25, .b_hitch = hitch_ms, .hitch_period = 10, .seconds = 18});
            cr_expect_geq(rates.ratio_covered, 0.94, "machine %zu, %d ms", i, hitch_ms);
            cr_expect_geq(rates.added_ratio_covered, 0.94, "machine %zu, %d ms", i, hitch_ms);
        }
    }
}

Test(trust, ratios_that_vary_along_the_trace_are_covered_in_long_runs)
{
    const Machine machines[] = {SILENT, CALM, HOSTILE, SWELLING, SHIFTING};
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        for (int shape = 0; shape < 2; shape++) {
            Rates rates = rates_of((Experiment){machines[i], .b_added = 0.25, .b_swing = shape ? 20 : 0,
                                                .b_step = shape ? 0 : 20, .seconds = shape ? 100 : 45});
            cr_expect_geq(rates.ratio_covered, 0.94, "machine %zu, shape %d", i, shape);
            cr_expect_geq(rates.added_ratio_covered, 0.94, "machine %zu, shape %d", i, shape);
        }
    }
}

Test(trust, the_shape_of_a_trace_is_not_taken_for_noise)
{
    /* For a normal error, a 95% margin is 2.46 times the mean miss. */
    Rates rates = rates_of((Experiment){CALM, .b_added = 0.25, .b_swing = 20, .seconds = 100});
    cr_expect_lt(rates.added_ratio_margin, 2 * 2.46 * rates.added_ratio_miss);
}

Test(trust, long_runs_of_a_technique_against_itself_rarely_get_a_verdict)
{
    const Machine machines[] = MACHINES;
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        for (int still = 0; still < 2; still++) {
            Rates rates = rates_of((Experiment){machines[i], .b_added = 1, .still = still, .seconds = still ? 20 : 50});
            cr_expect_leq(rates.a_faster + rates.b_faster, 0.05, "machine %zu, still %d", i, still);
        }
    }
}

Test(trust, a_machine_that_shifts_its_speed_blurs_a_ratio_less_than_three_times_as_much_as_a_calm_one)
{
    Rates calm = rates_of((Experiment){CALM, .b_added = 0.25, .seconds = 60});
    Rates shifting = rates_of((Experiment){SHIFTING, .b_added = 0.25, .seconds = 60});
    cr_expect_lt(shifting.added_ratio_miss, 3 * calm.added_ratio_miss);
}

Test(trust, a_true_hitch_is_not_taken_for_a_shift_of_speed)
{
    /* The hitches add a tenth to the ratio. */
    Rates rates = rates_of((Experiment){SHIFTING, .b_added = 0.25, .b_hitch = 15, .hitch_period = 10, .seconds = 90});
    cr_expect_float_eq(rates.added_ratio_error, 0, 0.004);

    /* These are too rare to be expected, and add 0.025. */
    Rates rare = rates_of((Experiment){SHIFTING, .b_added = 0.25, .b_hitch = 15, .hitch_period = 40, .seconds = 90});
    cr_expect_float_eq(rare.added_ratio_error, 0, 0.004);
    cr_expect_geq(rare.added_ratio_covered, 0.94);
}

Test(trust, added_cost_is_covered_although_it_varies_with_the_pose_and_spikes_add_time)
{
    cr_expect_geq(rates_of((Experiment){SPIKY, .b_added = 1, .seconds = 2}).added_covered, 0.95);
    cr_expect_geq(rates_of((Experiment){SPIKY, .b_added = 1, .seconds = 6}).added_covered, 0.95);
    cr_expect_geq(rates_of((Experiment){SPIKY, .b_added = 1, .seconds = 20}).added_covered, 0.95);
}

Test(trust, a_three_percent_slowdown_is_found_through_spikes)
{
    Rates rates = rates_of((Experiment){SPIKY, .b_added = 1, .b_frame = 1.03, .seconds = 20});
    cr_expect_geq(rates.a_faster, 0.85);
    cr_expect_eq(rates.b_faster, 0);
}

Test(trust, a_case_that_slows_the_next_frame_gains_under_half_of_that)
{
    /* A never follows itself within a round, so balance cannot cancel all of it. The repeats take most of the rest. */
    Rates rates = rates_of((Experiment){{.jitter = 0.005, .carry_over = 0.02}, .b_added = 1, .seconds = 20});
    cr_expect_geq(rates.same, 0.9);
}

Test(trust, intervals_hold_when_runs_stop_early)
{
    /* The precision is one that the noise only just allows, where luck decides most about when to stop. */
    Rates rates = rates_of((Experiment){{.jitter = 0.05}, .b_added = 1, .seconds = 90, .precision = 0.018});
    cr_expect_geq(rates.stopped_early, 0.5);
    cr_expect_geq(rates.ratio_covered, 0.94);
}

Test(trust, a_run_keeps_to_its_time_and_says_why_it_stopped)
{
    Arena arena = {};
    Outcome noisy =
        synthetic_run(&arena, &(Experiment){{.jitter = 0.1}, .b_added = 1, .seconds = 60, .precision = 0.005}, 1, 1);
    cr_expect_eq(noisy.stopped, STOP_TIME);
    cr_expect_float_eq(noisy.series.rounds[noisy.series.round_count - 1].finished_s, 59.8, 0.3);
    Outcome calm = synthetic_run(&arena, &(Experiment){CALM, .b_added = 1, .seconds = 600, .precision = 0.02}, 1, 1);
    cr_expect_eq(calm.stopped, STOP_PRECISE);
    cr_expect_lt(calm.series.rounds[calm.series.round_count - 1].finished_s, 60);
    arena_free(&arena);
}

Test(trust, drift_is_reported_when_it_is_there_and_rarely_otherwise)
{
    cr_expect_geq(rates_of((Experiment){{.jitter = 0.02, .drift = 0.2}, .b_added = 1, .seconds = 20}).drifted, 0.9);
    cr_expect_leq(rates_of((Experiment){{.jitter = 0.02}, .b_added = 1, .seconds = 20}).drifted, 0.06);
}

Test(trust, outliers_are_counted_and_kept_out_of_the_steady_times)
{
    const Round rounds[] = {{0, 0, 1, 0}, {1, 0, 2, 1}, {0, 0, 3, 0}, {1, 0, 4, 1}};
    Series series = {rounds, 4, 1, (uint8_t[]){0}, (double[]){10, 90, 11, 30}, {1}};
    Arena arena = {};
    SteadyTimes steady = steady_from(&arena, &series);
    cr_expect(steady.poses.count == 2 && steady.ms[0] == 10 && steady.ms[1] == 30);
    cr_expect_eq(noise_of(&series, &steady).outliers, 1);
    arena_free(&arena);
}

static Showing showing_of(const Outcome *outcome)
{
    Noise noise = noise_of(&outcome->series, &outcome->steady);
    return (Showing){outcome->steady.poses, steady_times(&outcome->steady, SYNTHETIC_B),
                     steady_times(&outcome->steady, SYNTHETIC_OFF), noise.wander,
                     noise.drifted ? fabs(noise.drift.estimate) : 0};
}

/* The share of pairs of runs in which B regressed. Each run's machine is as much as 4% faster or slower. */
static double regression_rate(Experiment old, Experiment new, double share)
{
    Random random = {5};
    int count = 0;
    for (uint64_t pair = 0; pair < RUNS / 4; pair++) {
        Arena arena = {};
        Experiment experiments[] = {old, new};
        Showing showings[2];
        for (uint64_t i = 0; i < 2; i++) {
            experiments[i].speed *= random_between(&random, 0.96f, 1.04f);
            Outcome outcome = synthetic_run(&arena, &experiments[i], pair, 2 * pair + i);
            showings[i] = showing_of(&outcome);
        }
        Change change = change_between(&showings[0], &showings[1]);
        count += change_is_regression(&change, share);
        arena_free(&arena);
    }
    return count * 4.0 / RUNS;
}

Test(trust, separate_runs_of_the_same_code_are_no_regression)
{
    Experiment calm = {CALM, .b_added = 1, .speed = 1, .seconds = 10};
    Experiment hostile = {HOSTILE, .b_added = 1, .speed = 1, .seconds = 10};
    cr_expect_leq(regression_rate(calm, calm, 0), 0.025);
    cr_expect_leq(regression_rate(hostile, hostile, 0), 0.025);
}

Test(trust, a_slower_technique_or_a_slower_world_is_a_regression)
{
    Experiment old = {CALM, .b_added = 1, .speed = 1, .seconds = 10};
    cr_expect_geq(
        regression_rate(old, (Experiment){CALM, .b_added = 1, .b_frame = 1.12, .speed = 1, .seconds = 10}, 0.05), 0.9);
    cr_expect_geq(regression_rate(old, (Experiment){CALM, .b_added = 1, .speed = 1.3, .seconds = 10}, 0.1), 0.95);
    cr_expect_eq(
        regression_rate(old, (Experiment){CALM, .b_added = 1, .b_frame = 1.12, .speed = 1, .seconds = 10}, 0.2), 0);
}

Test(trust, a_faster_control_is_no_regression)
{
    Experiment old = {CALM, .b_added = 1, .speed = 1, .seconds = 10};
    cr_expect_eq(regression_rate(old, (Experiment){CALM, .b_added = 2, .speed = 0.6, .seconds = 10}, 0), 0);
}
