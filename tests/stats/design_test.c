#include "bench/stats/design.h"

#include <criterion/criterion.h>

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(design, .fini = free_arena);

Test(design, each_block_balances_places_and_neighbours)
{
    for (size_t count = 1; count <= 9; count++) {
        const uint8_t *orders = design_orders(&arena, count, 4 * count, &(Random){count});
        for (size_t block = 0; block < 2; block++) {
            int places[9][9] = {}, follows[9][9] = {};
            for (size_t i = block * 2 * count * count; i < (block + 1) * 2 * count * count; i++) {
                places[orders[i]][i % count]++;
                if (i % count)
                    follows[orders[i]][orders[i - 1]]++;
            }
            for (size_t i = 0; i < count * count; i++) {
                cr_assert_eq(places[i / count][i % count], 2);
                cr_assert_eq(follows[i / count][i % count], i / count == i % count ? 0 : 2);
            }
        }
    }
}

Test(design, the_seed_alone_decides_the_order)
{
    const uint8_t *first = design_orders(&arena, 5, 20, &(Random){1});
    cr_expect_arr_eq(first, design_orders(&arena, 5, 20, &(Random){1}), 100);
    cr_expect_arr_neq(first, design_orders(&arena, 5, 20, &(Random){2}), 100);
}

Test(design, any_number_of_poses_leaves_no_large_gap)
{
    static const uint8_t strata[1000];
    const uint32_t *poses = design_poses(&arena, &(Sampling){1000, strata, {1}, nullptr}, 100, &(Random){7});
    bool taken[1000] = {};
    for (int count = 1; count <= 100; count++) {
        taken[poses[count - 1]] = true;
        for (int frame = 0, gap = 0; frame < 1000; frame++) {
            gap = taken[frame] ? 0 : gap + 1;
            cr_assert_leq(gap, 2000 / count);
        }
    }
}

Test(design, the_first_poses_reach_even_the_rarest_stratum)
{
    uint8_t strata[1000] = {[500] = 1, [998] = 2, [999] = 2};
    const uint32_t *poses =
        design_poses(&arena, &(Sampling){1000, strata, {0.997, 0.001, 0.002}, nullptr}, 3, &(Random){7});
    cr_expect_eq(1 << strata[poses[0]] | 1 << strata[poses[1]] | 1 << strata[poses[2]], 7);
}

Test(design, poses_are_numbered_as_first_drawn_and_all_repeat)
{
    int repeats[10 * BATCH_POSES] = {};
    uint32_t next = 0;
    for (size_t round = 0; round < 10 * BATCH_POSES * POSE_REPEATS; round++) {
        uint32_t pose = design_pose_of_round(round);
        cr_assert_leq(pose, next);
        next += pose == next;
        repeats[pose]++;
    }
    for (int pose = 0; pose < 10 * BATCH_POSES; pose++)
        cr_expect_eq(repeats[pose], POSE_REPEATS);
}
