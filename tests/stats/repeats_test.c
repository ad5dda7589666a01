/* Steady times from rounds whose every frame is set by hand. */
#include "bench/stats/design.h"

#include <criterion/criterion.h>
#include <string.h>

enum { CASES = 4, REPEATED_POSES = 2 * BATCH_POSES, ROUNDS = REPEATED_POSES * POSE_REPEATS + 5, POSE = 3 };

/* Two features, each a control and a technique. */
static const uint8_t GROUPS[CASES] = {0, 0, 1, 1};
static const double TRUE_MS[CASES] = {100, 110, 100, 105};
static const double SLOWER = 1.5;

static Arena arena;
static Round rounds[ROUNDS];
static double ms[ROUNDS][CASES];

static void draw_calmly(void)
{
    for (size_t i = 0; i < ROUNDS; i++) {
        uint32_t pose = design_pose_of_round(i);
        rounds[i] = (Round){pose, 0, (double)i, pose * 7 % 31};
        memcpy(ms[i], TRUE_MS, sizeof TRUE_MS);
    }
}

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(repeats, .init = draw_calmly, .fini = free_arena);

/* The machine slows after the first frame of a pose of the first batch, and is still slow at its repeat. */
static void slow_down_within(size_t pose)
{
    for (size_t each = 0; each < CASES; each++) {
        ms[pose][each] *= each ? SLOWER : 1;
        ms[pose + BATCH_POSES][each] *= SLOWER;
    }
}

static SteadyTimes steady(void)
{
    return steady_from(&arena, &(Series){rounds, ROUNDS, CASES, GROUPS, ms[0], {1}});
}

static double ratio_at(size_t pose)
{
    SteadyTimes times = steady();
    return steady_times(&times, 1)[pose] / steady_times(&times, 0)[pose];
}

Test(repeats, a_round_in_which_the_speed_changed_gives_way_to_its_repeat)
{
    slow_down_within(POSE);
    SteadyTimes times = steady();
    cr_expect_float_eq(steady_times(&times, 0)[POSE], 100, 1e-9);
    cr_expect_float_eq(steady_times(&times, 1)[POSE], 110, 1e-9);
}

Test(repeats, a_round_that_is_only_a_little_more_like_its_neighbours_does_not_replace_the_least_times)
{
    ms[POSE][1] = 200;
    ms[POSE + BATCH_POSES][1] = 200;
    ms[POSE + BATCH_POSES][0] = 120;
    cr_expect_float_eq(ratio_at(POSE), 2, 1e-9);
}

Test(repeats, spikes_in_both_rounds_leave_the_least_times)
{
    ms[POSE][0] *= 2;
    ms[POSE + BATCH_POSES][1] *= 2;
    cr_expect_float_eq(ratio_at(POSE), 1.1, 1e-9);
}

Test(repeats, a_cost_that_both_rounds_show_stands_however_odd)
{
    ms[POSE][1] = ms[POSE + BATCH_POSES][1] = 300;
    cr_expect_float_eq(ratio_at(POSE), 3, 1e-9);
}

Test(repeats, poses_in_another_state_do_not_vouch_for_a_round)
{
    rounds[POSE].stratum = rounds[POSE + BATCH_POSES].stratum = 1;
    slow_down_within(POSE);
    cr_expect_float_eq(ratio_at(POSE), 1.1 * SLOWER, 1e-9);
}

Test(repeats, each_feature_is_judged_apart)
{
    slow_down_within(POSE);
    ms[POSE + BATCH_POSES][2] *= 2;
    SteadyTimes times = steady();
    cr_expect_float_eq(steady_times(&times, 1)[POSE] / steady_times(&times, 0)[POSE], 1.1, 1e-9);
    cr_expect_float_eq(steady_times(&times, 3)[POSE] / steady_times(&times, 2)[POSE], 1.05, 1e-9);
}

Test(repeats, poses_with_no_repeat_count_only_on_a_steady_machine)
{
    cr_expect_eq(steady().poses.count, REPEATED_POSES + 5);
    slow_down_within(POSE);
    slow_down_within(POSE + 1);
    cr_expect_eq(steady().poses.count, REPEATED_POSES);
    cr_expect_eq(steady().drawn_count, REPEATED_POSES + 5);
}

Test(repeats, times_of_zero_stay_zero)
{
    memset(ms, 0, sizeof ms);
    ms[POSE][1] = 1;
    SteadyTimes times = steady();
    cr_expect_eq(steady_times(&times, 1)[POSE], 0);
}
