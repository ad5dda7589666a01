/* Stands in for bench/cli/destination_local.c in passbench-in-turns. Each place in a round has a process, and the
 * round's frames are drawn together, in short turns, so that a shared host slows them all alike. The order of a
 * round is shuffled, so no case keeps a process. docs/measuring.md has the method. */
#include "bench/base/clock.h"
#include "bench/cli/destination_kind.h"
#include "bench/measure/cases.h"
#include "bench/runner/runner.h"
#include "tests/turns/workers.h"

#include <sched.h>

/* Workers share their noise only if they share their cores, and on two cores this leaves one. It must be the last that
 * goes: given n cores, SwiftShader pins its threads to the first n, whichever the process was given. */
static void give_up_a_core(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0 || CPU_COUNT(&cores) < 2)
        return;
    int last = CPU_SETSIZE - 1;
    while (!CPU_ISSET(last, &cores))
        last--;
    CPU_CLR(last, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

static bool open_device(Destination *destination, Error *error)
{
    Worker scout = {};
    bool ok = worker_start(&scout, destination->settings.device_name, &(Job){}, error);
    const DeviceInfo device = destination->info.device = scout.device;
    worker_end(&scout);
    give_up_a_core();
    return ok && (device.software ||
                  error_set(error, ERROR_INPUT, "%s cannot take turns: only a software driver stops with its process",
                            device.name));
}

/* The steps of a measurement: those that prepare, and then the timed rounds. */
typedef struct {
    size_t first_timed, case_count, round_count;
} Rounds;

static Rounds rounds_of(const Job *job)
{
    Rounds rounds = {};
    /* Each case is inspected once at the first pose. */
    for (const Step *step = job->steps; step->kind != STEP_TIME; step++, rounds.first_timed++)
        rounds.case_count += step->kind == STEP_INSPECT && step->state == job->steps[0].state;
    rounds.round_count = (job->step_count - rounds.first_timed) / rounds.case_count;
    return rounds;
}

/* The first place prepares as the job says. The others need only draw each inspected frame once, to warm up. */
static Job job_of_place(Arena *arena, const Job *whole, Rounds rounds, size_t place)
{
    Step *steps = ARENA_NEW(arena, Step, rounds.first_timed + rounds.round_count);
    size_t count = 0;
    for (const Step *step = whole->steps; step < whole->steps + rounds.first_timed; step++)
        if (place == 0 || step->kind == STEP_INSPECT)
            steps[count++] = (Step){place == 0 ? step->kind : STEP_TIME, step->state, step->techniques};
    for (size_t round = 0; round < rounds.round_count; round++)
        steps[count++] = whole->steps[rounds.first_timed + round * rounds.case_count + place];
    return (Job){whole->world, whole->display, whole->states, whole->state_count, steps, count};
}

/* By how much each pair of techniques' frames have lately been longer than their rounds' mean, as a share of it. */
static double *excess_of(double *excesses, Techniques techniques)
{
    return &excesses[techniques.of[FEATURE_TELESCOPE] * technique_count(FEATURE_VIEWMODEL) +
                     techniques.of[FEATURE_VIEWMODEL]];
}

/* A frame that ended last would draw its remainder alone: with warm caches, and at that moment's speed only. So dearer
 * cases get more turns, and a round's frames end at about the same time. */
static bool draw_round(const Worker *workers, const Step *steps, size_t count, double *excesses, Sample *samples,
                       Error *error)
{
    static const double LATEST_ROUND_SHARE = 0.25;
    double lengths[CASE_LIMIT] = {};
    for (size_t i = 0; i < count; i++)
        lengths[i] = 1 + *excess_of(excesses, steps[i].techniques);
    if (!workers_draw_in_turns(workers, lengths, count, samples, error))
        return false;

    double mean_ms = 0;
    for (size_t i = 0; i < count; i++)
        mean_ms += samples[i].gpu_ms / (double)count;
    for (size_t i = 0; i < count; i++) {
        double *excess = excess_of(excesses, steps[i].techniques);
        *excess += LATEST_ROUND_SHARE * (samples[i].gpu_ms / mean_ms - 1 - *excess);
    }
    return true;
}

static bool draw_steps(Arena *arena, const Worker *workers, const Job *job, Rounds rounds, const SampleSink *sink,
                       Error *error)
{
    double *excesses =
        ARENA_NEW(arena, double, (size_t)technique_count(FEATURE_TELESCOPE) * technique_count(FEATURE_VIEWMODEL));
    double started_s = wall_seconds();
    for (uint32_t step = 0; step < job->step_count;) {
        if (job->steps[step].kind == STEP_WARM_UP) {
            step++;
            continue;
        }
        Sample samples[CASE_LIMIT];
        bool timed = step >= rounds.first_timed;
        if (!(timed ? draw_round(workers, &job->steps[step], rounds.case_count, excesses, samples, error)
                    : workers_draw(workers, rounds.case_count, samples, error)))
            return false;
        for (Sample *sample = samples; sample < samples + (timed ? rounds.case_count : 1); sample++) {
            sample->step = step++;
            sample->finished_s = wall_seconds() - started_s;
            if (!sink->take(sink->context, sample, nullptr))
                return true;
        }
    }
    return true;
}

static bool run_in_turns(Destination *destination, const Job *job, const SampleSink *sink, Error *error)
{
    if (job_has(job, STEP_PICTURE) || !job_has(job, STEP_TIME))
        return error_set(error, ERROR_INPUT, "only `run --timing-only` can take turns");
    Rounds rounds = rounds_of(job);
    Worker *workers = ARENA_NEW(&destination->arena, Worker, rounds.case_count);
    bool ok = true;
    for (size_t place = 0; ok && place < rounds.case_count; place++) {
        Job part = job_of_place(&destination->arena, job, rounds, place);
        ok = worker_start(&workers[place], destination->settings.device_name, &part, error);
    }
    ok = ok && draw_steps(&destination->arena, workers, job, rounds, sink, error);
    for (size_t place = 0; place < rounds.case_count; place++)
        worker_end(&workers[place]);
    return ok;
}

static bool close_device(Destination *, Error *)
{
    return true;
}

const DestinationKind destination_local = {0, open_device, run_in_turns, close_device};
