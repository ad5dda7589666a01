#include "bench/stats/series.h"

#include "bench/stats/design.h"
#include "bench/stats/repeats.h"

#include <string.h>

/* Fewer poses are too far apart to vouch for each other, and too few to spare any. */
enum { LEAST_RECONCILED_POSES = 2 * BATCH_POSES };

/* So many disagreements between repeats show a machine on which a pose's only round cannot be trusted. */
enum { UNSTEADY_DISAGREEMENTS = 2 };

/* As [pose * case_count + case]. */
static double *least_times(Arena *arena, const Series *series, size_t pose_count)
{
    double *least = ARENA_NEW(arena, double, pose_count * series->case_count);
    for (size_t i = 0; i < pose_count * series->case_count; i++)
        least[i] = INFINITY;
    for (size_t round = 0; round < series->round_count; round++) {
        double *at_pose = least + series->rounds[round].pose * series->case_count;
        for (size_t each = 0; each < series->case_count; each++)
            at_pose[each] = fmin(at_pose[each], series->ms[round * series->case_count + each]);
    }
    return least;
}

SteadyTimes steady_from(Arena *arena, const Series *series)
{
    size_t pose_count = 0;
    uint8_t *strata = ARENA_NEW(arena, uint8_t, series->round_count);
    for (const Round *round = series->rounds; round < series->rounds + series->round_count; round++)
        if (round->pose == pose_count)
            strata[pose_count++] = round->stratum;

    SteadyTimes steady = {.poses = {.count = pose_count, .strata = strata},
                          .drawn_count = pose_count,
                          .ms = ARENA_NEW(arena, double, pose_count * series->case_count)};
    memcpy(steady.poses.shares, series->shares, sizeof series->shares);

    Arena scratch = {};
    double *times = least_times(&scratch, series, pose_count);
    size_t repeated_count = series->round_count - pose_count;
    if (repeated_count >= LEAST_RECONCILED_POSES &&
        repeats_reconcile(series, pose_count, times) >= UNSTEADY_DISAGREEMENTS)
        steady.poses.count = repeated_count;
    for (size_t pose = 0; pose < pose_count; pose++)
        for (size_t each = 0; each < series->case_count; each++)
            steady.ms[each * pose_count + pose] = times[pose * series->case_count + each];
    arena_free(&scratch);
    return steady;
}
