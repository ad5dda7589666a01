#include "bench/measure/recording.h"

#include "bench/base/interrupt.h"
#include "bench/stats/design.h"

#include <string.h>

/* All its arrays are made ahead, so that nothing is allocated between timed frames but by the stopping rule. */
typedef struct {
    const Bench *bench;
    Arena *picture_arena;
    Recording *recording;
    Round *rounds;
    double *gpu_ms, *cpu_ms;
    StoppingRule rule;
    double start_s;
} Recorder;

static void take_preparation(Recorder *recorder, const Sample *sample, const uint8_t *rgb)
{
    const Bench *bench = recorder->bench;
    Recording *recording = recorder->recording;
    const Schedule *schedule = &recording->schedule;
    size_t case_index = schedule->step_cases[sample->step];
    uint8_t use = schedule->survey.uses.strata[schedule->steps[sample->step].state];
    Display display = bench->scene->display;
    if (rgb) {
        Image picture = image_copy(recorder->picture_arena, display.width * display.view_count, display.height, rgb);
        recording->pictures[case_index][use] = picture;
        if (case_index < CASE_LIMIT && case_info(&bench->cases->items[case_index])->is_reference)
            recording->pictures[CASE_LIMIT + bench->cases->items[case_index].feature][use] = picture;
    } else {
        recording->inspected[case_index][use] = *sample;
    }

    recorder->start_s = sample->finished_s;
    double done = (sample->step + 1.0) / (double)schedule->first_timed_step;
    if (done < 1)
        progress_update(bench->progress, done, sample->finished_s * (1 / done - 1) + bench->settings.seconds);
    else
        progress_stage(bench->progress, arena_format(bench->arena, "Measuring%s", bench->label));
}

static void take_timed(Recorder *recorder, const Sample *sample)
{
    Recording *recording = recorder->recording;
    const Schedule *schedule = &recording->schedule;
    size_t case_count = recording->gpu.case_count;
    size_t frame = sample->step - schedule->first_timed_step;
    size_t round = frame / case_count;
    double spent_s = sample->finished_s - recorder->start_s;

    recording->timed[frame] = *sample;
    recording->timed[frame].finished_s = spent_s;
    recorder->gpu_ms[round * case_count + schedule->step_cases[sample->step]] = sample->gpu_ms;
    recorder->cpu_ms[round * case_count + schedule->step_cases[sample->step]] = sample->cpu_ms;
    if ((frame + 1) % case_count)
        return;

    uint32_t state = schedule->steps[sample->step].state;
    const Survey *survey = &schedule->survey;
    recorder->rounds[round] =
        (Round){design_pose_of_round(round), survey->uses.strata[state], spent_s, survey->frames[state]};
    recording->gpu.round_count = recording->cpu.round_count = round + 1;
    recording->stopped = stopping_check(&recorder->rule, &recording->gpu);
    progress_update(recorder->bench->progress, spent_s / recorder->rule.seconds, recorder->rule.seconds - spent_s);
}

static bool take(void *context, const Sample *sample, const uint8_t *rgb)
{
    Recorder *recorder = context;
    if (sample->step < recorder->recording->schedule.first_timed_step)
        take_preparation(recorder, sample, rgb);
    else
        take_timed(recorder, sample);
    return recorder->recording->stopped == STOP_NOT_YET && !interrupt_requested();
}

static Series empty_series(const Bench *bench, const Schedule *schedule, const Round *rounds, const double *ms)
{
    uint8_t *features = ARENA_NEW(bench->arena, uint8_t, bench->cases->count);
    for (size_t i = 0; i < bench->cases->count; i++)
        features[i] = (uint8_t)bench->cases->items[i].feature;
    Series series = {.rounds = rounds, .case_count = bench->cases->count, .groups = features, .ms = ms};
    memcpy(series.shares, schedule->survey.uses.shares, sizeof series.shares);
    return series;
}

bool recording_make(const Bench *bench, Arena *picture_arena, Recording *recording, Error *error)
{
    Arena *arena = bench->arena;
    progress_stage(bench->progress, arena_format(arena, "Warming up%s", bench->label));
    *recording = (Recording){
        .schedule = schedule_make(arena, bench->scene, bench->cases, &bench->settings, bench->runner->device)};
    const Schedule *schedule = &recording->schedule;
    size_t frame_limit = schedule->round_limit * bench->cases->count;
    Recorder recorder = {
        .bench = bench,
        .picture_arena = picture_arena,
        .recording = recording,
        .rounds = ARENA_NEW(arena, Round, schedule->round_limit),
        .gpu_ms = ARENA_NEW(arena, double, frame_limit),
        .cpu_ms = ARENA_NEW(arena, double, frame_limit),
        .rule = {.seconds = bench->settings.seconds, .precision = bench->settings.precision},
    };
    recording->timed = ARENA_NEW(arena, Sample, frame_limit);
    recording->gpu = empty_series(bench, schedule, recorder.rounds, recorder.gpu_ms);
    recording->cpu = empty_series(bench, schedule, recorder.rounds, recorder.cpu_ms);

    Job job = {bench->scene->world,         bench->scene->display, schedule->survey.states,
               schedule->survey.uses.count, schedule->steps,       schedule->step_count};
    /* Ctrl-C may break the link to a headset, but the samples that had come are sound. */
    if (!bench->runner->run(bench->runner->context, &job, &(SampleSink){take, &recorder}, error) &&
        !interrupt_requested())
        return false;
    if (recording->stopped == STOP_NOT_YET)
        recording->stopped = recording->gpu.round_count == schedule->round_limit ? STOP_FRAME_LIMIT : STOP_INTERRUPTED;
    return true;
}
