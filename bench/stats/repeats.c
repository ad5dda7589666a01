#include "bench/stats/repeats.h"

#include "bench/stats/design.h"
#include "bench/stats/percentiles.h"

#include <stdlib.h>

static_assert(POSE_REPEATS == 2, "repeats are compared in pairs");

/* Two rounds disagree if they are this unlike, and this many times more so than the run's best quarter. Ordinary
 * jitter must stay below that, or choosing between rounds would hide it from the intervals. */
static const double LEAST_DISAGREEMENT = 0.05;
static const double DISAGREEMENT_OVER_USUAL = 5;

/* A true cost that a pose does not share with its neighbours must not pass for noise. So they settle only a
 * disagreement that is this many times wider than nearly all agreed poses' unlikeness to their own. */
static const double DISAGREEMENT_OVER_ROUGHNESS = 2;
static const double NEARLY_ALL = 0.95;

/* The least times give way only to a round that leaves this share of their unlikeness, or less. */
static const double FAR_CLOSER = 0.5;

/* A pose's times for one group of cases. */
typedef struct {
    const Round *round;
    const double *repeats[POSE_REPEATS];
    double *chosen;
    double disagreement;
    bool agreed;
    const double *neighbours[2]; /* the nearest agreed poses' times in its stratum, before and after; or nullptr */
} Repeated;

/* The widest gap between two cases' log ratios, so a speed that all the cases shared counts for nothing. */
static double unlikeness(const double *a, const double *b, size_t case_count)
{
    double least = INFINITY;
    double most = 0;
    for (size_t each = 0; each < case_count; each++) {
        double ratio = fmax(a[each], LEAST_MS) / fmax(b[each], LEAST_MS);
        least = fmin(least, ratio);
        most = fmax(most, ratio);
    }
    return log(most / least);
}

static int by_place(const void *left, const void *right)
{
    return round_trace_order(((const Repeated *)left)->round, ((const Repeated *)right)->round);
}

/* In the trace's order within each stratum. Returns how many poses have a repeat. */
static size_t list_repeated(const Series *series, size_t first_case, double *ms, Repeated *poses)
{
    size_t count = 0;
    for (size_t i = 0; i < series->round_count; i++) {
        const Round *round = &series->rounds[i];
        Repeated *pose = &poses[round->pose];
        pose->repeats[pose->round ? 1 : 0] = series->ms + i * series->case_count + first_case;
        count += pose->round ? 1 : 0;
        pose->round = round;
        pose->chosen = ms + round->pose * series->case_count + first_case;
    }
    qsort(poses, count, sizeof *poses, by_place);
    return count;
}

static double percentile(Arena *arena, const double *values, size_t count, double share)
{
    return percentile_of(&(Sampling){count, ARENA_NEW(arena, uint8_t, count), {1}, nullptr}, values, share);
}

static void mark_agreed(Arena *arena, Repeated *poses, size_t count, size_t case_count)
{
    double *gaps = ARENA_NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        gaps[i] = poses[i].disagreement = unlikeness(poses[i].repeats[0], poses[i].repeats[1], case_count);
    double limit = fmax(LEAST_DISAGREEMENT, DISAGREEMENT_OVER_USUAL * percentile(arena, gaps, count, 0.25));
    for (size_t i = 0; i < count; i++)
        poses[i].agreed = gaps[i] <= limit;
}

static void find_neighbours(Repeated *poses, size_t count)
{
    for (int side = 0; side < 2; side++) {
        const Repeated *latest = nullptr;
        for (size_t step = 0; step < count; step++) {
            Repeated *pose = &poses[side ? count - 1 - step : step];
            if (latest && latest->round->stratum == pose->round->stratum)
                pose->neighbours[side] = latest->chosen;
            if (pose->agreed)
                latest = pose;
        }
    }
}

/* Either neighbour will do, since a true cost may jump between them. */
static double unlikeness_to_neighbours(const Repeated *pose, const double *times, size_t case_count)
{
    double least = INFINITY;
    for (int side = 0; side < 2; side++)
        if (pose->neighbours[side])
            least = fmin(least, unlikeness(times, pose->neighbours[side], case_count));
    return least;
}

static double roughness_of(Arena *arena, const Repeated *poses, size_t count, size_t case_count)
{
    double *gaps = ARENA_NEW(arena, double, count);
    size_t agreed_count = 0;
    for (const Repeated *pose = poses; pose < poses + count; pose++)
        if (pose->agreed)
            gaps[agreed_count++] = unlikeness_to_neighbours(pose, pose->chosen, case_count);
    return percentile(arena, gaps, agreed_count, NEARLY_ALL);
}

/* nullptr if neither round is clearly better than the least times. */
static const double *better_round(const Repeated *pose, size_t case_count)
{
    const double *better = nullptr;
    double to_beat = FAR_CLOSER * unlikeness_to_neighbours(pose, pose->chosen, case_count);
    for (int repeat = 0; repeat < POSE_REPEATS; repeat++) {
        double gap = unlikeness_to_neighbours(pose, pose->repeats[repeat], case_count);
        if (gap < to_beat) {
            to_beat = gap;
            better = pose->repeats[repeat];
        }
    }
    return better;
}

/* The round may have been slow throughout, so it gives only the proportions, at the best speed that the pose saw. */
static void take_proportions(double *least, const double *round, size_t case_count)
{
    double scale = 1;
    for (size_t each = 0; each < case_count; each++)
        scale = fmin(scale, least[each] / fmax(round[each], LEAST_MS));
    for (size_t each = 0; each < case_count; each++)
        least[each] = round[each] * scale;
}

size_t repeats_reconcile(const Series *series, size_t pose_count, double *ms)
{
    Arena arena = {};
    size_t disagreements = 0;
    for (size_t first = 0, end = 0; first < series->case_count; first = end) {
        while (end < series->case_count && series->groups[end] == series->groups[first])
            end++;
        Repeated *poses = ARENA_NEW(&arena, Repeated, pose_count);
        size_t count = list_repeated(series, first, ms, poses);
        mark_agreed(&arena, poses, count, end - first);
        find_neighbours(poses, count);
        double roughness = roughness_of(&arena, poses, count, end - first);
        for (Repeated *pose = poses; pose < poses + count; pose++) {
            disagreements += !pose->agreed;
            bool can_settle = !pose->agreed && pose->disagreement > DISAGREEMENT_OVER_ROUGHNESS * roughness;
            const double *better = can_settle ? better_round(pose, end - first) : nullptr;
            if (better)
                take_proportions(pose->chosen, better, end - first);
        }
    }
    arena_free(&arena);
    return disagreements;
}
