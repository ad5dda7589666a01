#include "bench/live/tally.h"

#include <criterion/criterion.h>

Test(tally, every_pair_and_use_keeps_its_own_frames)
{
    Arena arena = {};
    Tally tally = tally_start(&arena);
    for (uint32_t telescope = 0; telescope < technique_count(FEATURE_TELESCOPE); telescope++) {
        for (uint32_t viewmodel = 0; viewmodel < technique_count(FEATURE_VIEWMODEL); viewmodel++) {
            for (TelescopeUse use = 0; use < TELESCOPE_USE_COUNT; use++) {
                uint32_t cell = tally_cell((Techniques){{telescope, viewmodel}}, use);
                tally_add_frame(&tally, cell);
                tally_add_missed(&tally, cell, 100 * telescope + 10 * viewmodel + use);
            }
        }
    }
    size_t count;
    TallyRow *rows = tally_rows(&tally, &arena, &count);
    cr_assert_eq(count, tally.frames);
    for (TallyRow *row = rows; row < rows + count; row++) {
        cr_assert_eq(row->missed, 100 * row->techniques.of[0] + 10 * row->techniques.of[1] + row->use);
        cr_assert(isnan(row->gpu_ms.median));
    }
    arena_free(&arena);
}

Test(tally, percentiles_are_within_half_a_percent_from_microseconds_to_seconds)
{
    for (int power = 0; power < 7; power++) {
        double unit_ms = 1e-4 * pow(7, power);
        Arena arena = {};
        Tally tally = tally_start(&arena);
        tally_add_frame(&tally, 0);
        for (int i = 0; i < 1000; i++)
            tally_add_times(&tally, 0, unit_ms * (1 + i * 37 % 1000), 1e9);
        size_t count;
        TallyRow *row = tally_rows(&tally, &arena, &count);
        cr_assert_float_eq(row->gpu_ms.median / (500 * unit_ms), 1, 0.005);
        cr_assert_float_eq(row->gpu_ms.p99 / (990 * unit_ms), 1, 0.005);
        cr_assert_gt(row->cpu_ms.median, 60e3);
        arena_free(&arena);
    }
}
