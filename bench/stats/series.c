#include "bench/stats/series.h"

#include <string.h>

SteadyTimes steady_from(Arena *arena, const Series *series)
{
    size_t pose_count = 0;
    for (size_t round = 0; round < series->round_count; round++)
        if (series->rounds[round].pose >= pose_count)
            pose_count = series->rounds[round].pose + 1;

    uint8_t *strata = ARENA_NEW(arena, uint8_t, pose_count);
    SteadyTimes steady = {.poses = {.count = pose_count, .strata = strata},
                          .ms = ARENA_NEW(arena, double, pose_count * series->case_count)};
    memcpy(steady.poses.shares, series->shares, sizeof series->shares);
    for (size_t i = 0; i < pose_count * series->case_count; i++)
        steady.ms[i] = INFINITY;

    for (size_t round = 0; round < series->round_count; round++) {
        uint32_t pose = series->rounds[round].pose;
        strata[pose] = series->rounds[round].stratum;
        for (size_t each = 0; each < series->case_count; each++) {
            double *least = &steady.ms[each * pose_count + pose];
            *least = fmin(*least, series->ms[round * series->case_count + each]);
        }
    }
    return steady;
}
