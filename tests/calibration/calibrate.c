/* Cuts one long recording of a technique against itself into consecutive runs, and gives each to passbench's own
 * stopping rule and statistics. For scripts/bench.d/calibration.
 *
 * Input: the three states' shares, then for each round its state's number, its frame, the time at which it finished,
 * and the GPU times of the control and the two arms. */
#include "bench/stats/design.h"
#include "bench/stats/percentiles.h"
#include "bench/stats/stopping.h"
#include "bench/stats/verdict.h"

#include <stdio.h>

enum { CONTROL, FIRST_ARM, SECOND_ARM, CASE_COUNT, BATCH_ROUNDS = BATCH_POSES * POSE_REPEATS };

static const double PRECISION = 0.005;

typedef struct {
    int stratum, frame;
    double finished_s;
    double ms[CASE_COUNT];
} Row;

typedef struct {
    double shares[STRATUM_LIMIT];
    Row *rows;
    size_t count;
} Tape;

typedef struct {
    double seconds;
    int slowed_arm;
    double slowdown;
} Trial;

typedef struct {
    size_t runs;
    size_t verdicts[VERDICT_B_FASTER + 1];
    double half_widths[4096];
} Tally;

static bool read_tape(Arena *arena, Tape *tape)
{
    if (scanf("%lf %lf %lf", &tape->shares[0], &tape->shares[1], &tape->shares[2]) != 3)
        return false;
    Row row;
    while (scanf("%d %d %lf %lf %lf %lf", &row.stratum, &row.frame, &row.finished_s, &row.ms[0], &row.ms[1],
                 &row.ms[2]) == 6)
        ARENA_APPEND(arena, tape->rows, tape->count, row);
    return feof(stdin) && tape->count;
}

/* Plays one run from a row. Returns how many rounds it took, or zero if the tape ran out. */
static size_t play_run(const Tape *tape, size_t first, Trial trial, Interval *ratio)
{
    static const uint8_t groups[CASE_COUNT];
    Arena arena = {};
    Round *rounds = ARENA_NEW(&arena, Round, tape->count);
    double *ms = ARENA_NEW(&arena, double, tape->count *CASE_COUNT);
    Series series = {rounds, 0, CASE_COUNT, groups, ms, {tape->shares[0], tape->shares[1], tape->shares[2]}};
    StoppingRule rule = {.seconds = trial.seconds, .precision = PRECISION};
    double start_s = first ? tape->rows[first - 1].finished_s : 0;
    bool stopped = false;
    for (const Row *row = tape->rows + first; !stopped && row < tape->rows + tape->count; row++) {
        size_t round = series.round_count++;
        rounds[round] = (Round){design_pose_of_round(round), (uint8_t)row->stratum, row->finished_s - start_s,
                                (uint32_t)row->frame};
        for (int each = 0; each < CASE_COUNT; each++)
            ms[round * CASE_COUNT + each] = row->ms[each] * (each == trial.slowed_arm ? 1 + trial.slowdown : 1);
        stopped = stopping_check(&rule, &series) != STOP_NOT_YET;
    }
    SteadyTimes steady = steady_from(&arena, &series);
    *ratio = interval_of_ratio(&steady.poses, steady_times(&steady, FIRST_ARM), steady_times(&steady, SECOND_ARM));
    arena_free(&arena);
    return stopped ? series.round_count : 0;
}

/* Runs share no frame. Each starts with a batch, as a real one does; one too short to repeat a pose may also start
 * with the batch's repeat. */
static Tally play_tape(const Tape *tape, Trial trial)
{
    Tally tally = {};
    Interval ratio;
    for (size_t first = 0; first < tape->count && tally.runs < sizeof tally.half_widths / sizeof(double);) {
        size_t taken = play_run(tape, first, trial, &ratio);
        if (!taken)
            break;
        if (taken > BATCH_POSES && first % BATCH_ROUNDS) {
            first += BATCH_POSES;
            continue;
        }
        tally.verdicts[verdict_of(ratio)]++;
        tally.half_widths[tally.runs++] = interval_half_width(ratio);
        first += (taken + BATCH_POSES - 1) / BATCH_POSES * BATCH_POSES;
    }
    return tally;
}

static void report_null(const Tape *tape, double seconds, const char *width_target)
{
    Tally tally = play_tape(tape, (Trial){.seconds = seconds});
    static const uint8_t strata[sizeof tally.half_widths / sizeof(double)];
    Percentiles widths = percentiles_of(&(Sampling){tally.runs, strata, {1}, nullptr}, tally.half_widths);
    size_t wrong = tally.verdicts[VERDICT_A_FASTER] + tally.verdicts[VERDICT_B_FASTER];
    printf("%2.0f s runs: false verdicts in %zu of %zu, %.1f%% (target: at most 5%%)\n", seconds, wrong, tally.runs,
           100.0 * (double)wrong / (double)tally.runs);
    printf("%2.0f s runs: interval of the frame ratio, median ±%.1f%%, 95th percentile ±%.1f%%%s\n", seconds,
           100 * widths.median, 100 * widths.p95, width_target);
}

static void report_power(const Tape *tape, double seconds)
{
    for (int half_percents = 2; half_percents <= 100; half_percents++) {
        Tally first = play_tape(tape, (Trial){seconds, FIRST_ARM, half_percents / 200.0});
        Tally second = play_tape(tape, (Trial){seconds, SECOND_ARM, half_percents / 200.0});
        size_t found = first.verdicts[VERDICT_B_FASTER] + second.verdicts[VERDICT_A_FASTER];
        size_t trials = first.runs + second.runs;
        if (trials && 10 * found >= 9 * trials) {
            printf("%2.0f s runs: smallest slowdown found in 90%%: %.1f%%, in %zu of %zu trials (target: toward 2%%)\n",
                   seconds, half_percents / 2.0, found, trials);
            return;
        }
    }
    printf("%2.0f s runs: no slowdown up to 50%% was found in 90%% of trials (target: toward 2%%)\n", seconds);
}

int main(void)
{
    Arena arena = {};
    Tape tape = {};
    bool ok = read_tape(&arena, &tape) && tape.rows[tape.count - 1].finished_s > 30;
    if (ok) {
        report_null(&tape, 6, " (target: within 4%)");
        report_null(&tape, 20, "");
        report_power(&tape, 20);
    } else {
        fputs("calibrate: expected more than 30 seconds of rounds on standard input\n", stderr);
    }
    arena_free(&arena);
    return !ok;
}
