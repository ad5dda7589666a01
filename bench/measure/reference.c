#include "bench/measure/reference.h"

#include "bench/base/interrupt.h"
#include "bench/scene/color.h"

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

static float srgb_from_linear(float value)
{
    return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}

Image image_shrink(Arena *arena, const uint8_t *rgb, uint32_t width, uint32_t height, uint32_t factor)
{
    float light[256];
    for (int value = 0; value < 256; value++)
        light[value] = linear_from_encoded((float)value / 255) / (float)(factor * factor);

    Image small = image_create(arena, width / factor, height / factor);
    for (size_t y = 0; y < small.height; y++) {
        for (size_t x = 0; x < small.width; x++) {
            for (size_t channel = 0; channel < 3; channel++) {
                const uint8_t *corner = rgb + (y * width + x) * factor * 3 + channel;
                float sum = 0;
                for (size_t row = 0; row < factor; row++)
                    for (size_t column = 0; column < factor; column++)
                        sum += light[corner[(row * width + column) * 3]];
                small.rgb[(y * small.width + x) * 3 + channel] = (uint8_t)lroundf(255 * srgb_from_linear(sum));
            }
        }
    }
    return small;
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
    *references = (References){0};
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
