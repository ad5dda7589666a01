#include "tests/stats/synthetic.h"

#include "bench/stats/design.h"

enum { TRACE_FRAMES = 1000 };

typedef struct {
    Random random;
    double swell;
    int burst_frames;
    bool shifted;
    int previous_case;
} Weather;

static uint8_t stratum_of(uint32_t frame)
{
    return frame < 150 || frame >= 900 ? 0 : frame < 300 || frame >= 750 ? 1 : 2;
}

static double true_ms(const Experiment *experiment, uint32_t frame, int case_index)
{
    double plain_ms = 70 + 15 * sin(frame / 60.0);
    double added_ms = (double[]){0, 12, 25}[stratum_of(frame)] * (1 + 0.4 * cos(frame / 37.0));
    double ms = plain_ms + added_ms * (double[]){0, 1, experiment->b_added}[case_index];
    if (case_index == SYNTHETIC_B && experiment->hitch_period && frame % experiment->hitch_period == 0)
        ms += experiment->b_hitch;
    if (case_index == SYNTHETIC_B)
        ms += experiment->b_swing * (0.5 + 0.5 * sin(frame * 2 * M_PI / 450)) +
              (frame / 100 == 5 ? experiment->b_step : 0);
    return ms * (case_index == SYNTHETIC_B && experiment->b_frame ? experiment->b_frame : 1) *
           (experiment->speed ? experiment->speed : 1);
}

static double normal(Random *random)
{
    double radius = sqrt(-2 * log(1 - random_unit(random)));
    return radius * cos(2 * M_PI * random_unit(random));
}

static double slowdown(const Machine *machine, Weather *weather, double progress)
{
    Random *random = &weather->random;
    weather->swell = 0.95 * weather->swell + 0.312 * normal(random);
    if (random_unit(random) < machine->burst_chance)
        weather->burst_frames = 12;
    if (machine->shift_chance > 0 && random_unit(random) < machine->shift_chance)
        weather->shifted = !weather->shifted;
    double spike = random_unit(random) < machine->spike_chance ? 0.1 / pow(1 - random_unit(random), 0.6) : 0;
    double burst = weather->burst_frames-- > 0 ? 0.4 + 0.4 * random_unit(random) : 0;
    return exp(machine->jitter * normal(random) + machine->swell * weather->swell) * (1 + spike + burst) *
           (weather->shifted ? 1.37 : 1) * (1 + machine->drift * progress) *
           (1 + machine->carry_over * (weather->previous_case == SYNTHETIC_A));
}

Outcome synthetic_run(Arena *arena, const Experiment *experiment, uint64_t pose_seed, uint64_t noise_seed)
{
    static const uint8_t groups[SYNTHETIC_CASES];
    uint8_t strata[TRACE_FRAMES];
    Outcome outcome = {};
    for (uint32_t frame = 0; frame < TRACE_FRAMES; frame++) {
        strata[frame] = stratum_of(frame);
        for (int each = 0; each < SYNTHETIC_CASES; each++)
            outcome.true_ms[each] += true_ms(experiment, frame, each) / TRACE_FRAMES;
    }
    size_t limit = LEAST_ROUNDS + (size_t)(experiment->seconds * 10);
    Round *rounds = ARENA_NEW(arena, Round, limit);
    double *ms = ARENA_NEW(arena, double, limit *SYNTHETIC_CASES);
    outcome.series = (Series){rounds, 0, SYNTHETIC_CASES, groups, ms, {0.25, 0.3, 0.45}};
    Random design = {pose_seed};
    const uint32_t *poses =
        design_poses(arena, &(Sampling){TRACE_FRAMES, strata, {0.25, 0.3, 0.45}, nullptr}, limit, &design);
    const uint8_t *orders = design_orders(arena, SYNTHETIC_CASES, limit, &design);

    Weather weather = {.random = {~noise_seed}};
    weather.swell = normal(&weather.random);
    StoppingRule rule = {.seconds = experiment->seconds, .precision = experiment->precision};
    double clock_s = 0;
    for (size_t round = 0; round < limit && outcome.stopped == STOP_NOT_YET; round++) {
        uint32_t pose = design_pose_of_round(round);
        uint32_t frame = experiment->still ? TRACE_FRAMES / 2 : poses[pose];
        for (int place = 0; place < SYNTHETIC_CASES; place++) {
            int each = orders[round * SYNTHETIC_CASES + place];
            double frame_ms =
                true_ms(experiment, frame, each) * slowdown(&experiment->machine, &weather, clock_s / rule.seconds);
            ms[round * SYNTHETIC_CASES + each] = frame_ms;
            clock_s += frame_ms / 1000;
            weather.previous_case = each;
        }
        rounds[outcome.series.round_count++] = (Round){pose, strata[frame], clock_s, frame};
        outcome.stopped = stopping_check(&rule, &outcome.series);
    }
    outcome.steady = steady_from(arena, &outcome.series);
    return outcome;
}
