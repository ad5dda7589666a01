#include "bench/stats/series.h"

#include "bench/stats/design.h"
#include "bench/stats/repeats.h"

#include <stdlib.h>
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

int round_trace_order(const Round *a, const Round *b)
{
    if (a->stratum != b->stratum)
        return a->stratum - b->stratum;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    /* Poses of one frame are shuffled, or neighbours in a still trace would share the noise of their moment. */
    uint32_t shuffled_a = a->pose * 0x9e3779b9u, shuffled_b = b->pose * 0x9e3779b9u;
    return (shuffled_a > shuffled_b) - (shuffled_a < shuffled_b);
}

static int by_place(const void *a, const void *b)
{
    return round_trace_order(a, b);
}

/* Sorts `poses`. */
static const uint32_t *successors_of(Arena *arena, Round *poses, size_t count)
{
    uint32_t *successors = ARENA_NEW(arena, uint32_t, count);
    qsort(poses, count, sizeof *poses, by_place);
    for (size_t i = 0, first = 0; i < count; i++) {
        bool is_last = i + 1 == count || poses[i + 1].stratum != poses[i].stratum;
        successors[poses[i].pose] = poses[is_last ? first : i + 1].pose;
        first = is_last ? i + 1 : first;
    }
    return successors;
}

SteadyTimes steady_from(Arena *arena, const Series *series)
{
    Arena scratch = {};
    size_t pose_count = 0;
    Round *first_rounds = ARENA_NEW(&scratch, Round, series->round_count);
    uint8_t *strata = ARENA_NEW(arena, uint8_t, series->round_count);
    for (const Round *round = series->rounds; round < series->rounds + series->round_count; round++) {
        if (round->pose == pose_count) {
            first_rounds[pose_count] = *round;
            strata[pose_count++] = round->stratum;
        }
    }

    SteadyTimes steady = {.poses = {.count = pose_count, .strata = strata},
                          .drawn_count = pose_count,
                          .ms = ARENA_NEW(arena, double, pose_count * series->case_count)};
    memcpy(steady.poses.shares, series->shares, sizeof series->shares);

    double *times = least_times(&scratch, series, pose_count);
    size_t repeated_count = series->round_count - pose_count;
    if (repeated_count >= LEAST_RECONCILED_POSES &&
        repeats_reconcile(series, pose_count, times) >= UNSTEADY_DISAGREEMENTS)
        steady.poses.count = repeated_count;
    steady.poses.successors = successors_of(arena, first_rounds, steady.poses.count);
    for (size_t pose = 0; pose < pose_count; pose++)
        for (size_t each = 0; each < series->case_count; each++)
            steady.ms[each * pose_count + pose] = times[pose * series->case_count + each];
    arena_free(&scratch);
    return steady;
}
