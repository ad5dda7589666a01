#include "bench/measure/reference.h"

#include "bench/base/interrupt.h"

/* Lets a Quest 3's eye buffer double. */
enum { REFERENCE_SIDE = 3600 };

typedef struct {
    const Bench *bench;
    Arena *arena;
    Image *targets[FEATURE_COUNT * TELESCOPE_USE_COUNT]; /* of each step */
    size_t count;
} Collector;

uint32_t reference_supersampling(Display display)
{
    uint32_t factor = REFERENCE_SIDE / (display.width > display.height ? display.width : display.height);
    return (uint32_t)glm_clamp((float)factor, 2, 4);
}

/* Four samples a pixel would be no better than the pictures that it judges. */
uint32_t reference_msaa(Display display)
{
    return reference_supersampling(display) == 2 ? display.msaa : 1;
}

static bool take(void *context, const Sample *sample, const uint8_t *rgb)
{
    Collector *collector = context;
    Display display = collector->bench->scene->display;
    uint32_t factor = reference_supersampling(display);
    *collector->targets[sample->step] = image_shrink(collector->arena, rgb, display.width * display.view_count * factor,
                                                     display.height * factor, factor);
    progress_update(collector->bench->progress, (sample->step + 1.0) / (double)collector->count, NAN);
    return !interrupt_requested();
}

bool references_draw(const Bench *bench, const Recording *recording, Arena *picture_arena, References *references,
                     Error *error)
{
    const World *world = &bench->scene->world;
    const Survey *survey = &recording->schedule.survey;
    Collector collector = {.bench = bench, .arena = picture_arena};
    Step steps[COUNT_OF(collector.targets)];
    FrameState states[COUNT_OF(collector.targets)];
    *references = (References){};
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        for (TelescopeUse use = 0; use < TELESCOPE_USE_COUNT; use++) {
            if (!recording->pictures[CASE_LIMIT + feature][use].rgb)
                continue;
            uint32_t step = (uint32_t)collector.count++;
            states[step] = survey->states[survey->showcases[use]];
            steps[step] = (Step){STEP_PICTURE, step, techniques_with(world, feature, technique_reference(feature))};
            collector.targets[step] = &references->of[feature][use];
        }
    }
    if (!collector.count || interrupt_requested())
        return true;

    progress_stage(bench->progress, arena_format(bench->arena, "Drawing the reference%s", bench->label));
    Display display = bench->scene->display;
    uint32_t factor = reference_supersampling(display);
    Job job = {*world, {display.width * factor, display.height * factor, display.view_count, reference_msaa(display)},
               states, collector.count,
               steps,  collector.count};
    return bench->runner->run(bench->runner->context, &job, &(SampleSink){take, &collector}, error) ||
           interrupt_requested() || error_prefix(error, "the supersampled reference (--timing-only leaves it out): ");
}
