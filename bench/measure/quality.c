#include "bench/measure/quality.h"

#include "bench/image/viewing.h"

#include <string.h>

/* One feature at one pose, cut down to where the feature is. */
typedef struct {
    Arena arena;
    Image wholes[CASE_LIMIT + 1], crops[CASE_LIMIT + 1]; /* the cases, then the reference */
    size_t case_count, count;
    Region region;
    Viewing viewing;
    uint8_t *mask; /* over the region: the feature's pixels */
    size_t mask_pixels;
} Sitting;

static bool pixel_differs(Image a, Image b, uint32_t x, uint32_t y)
{
    return memcmp(image_pixel(a, x, y), image_pixel(b, x, y), 3) != 0;
}

typedef struct {
    uint32_t low, high; /* high is past the end */
} Span;

static void span_include(Span *span, uint32_t at)
{
    span->low = at < span->low ? at : span->low;
    span->high = at >= span->high ? at + 1 : span->high;
}

static Span span_widen(Span span, uint32_t margin, uint32_t least, uint32_t most)
{
    return (Span){span.low > least + margin ? span.low - margin : least,
                  span.high + margin < most ? span.high + margin : most};
}

static void include_differences(Image control, Image picture, Span *across, Span *down)
{
    for (uint32_t y = 0; y < control.height; y++) {
        if (memcmp(image_pixel(control, 0, y), image_pixel(picture, 0, y), (size_t)control.width * 3) == 0)
            continue;
        span_include(down, y);
        for (uint32_t x = 0; x < control.width; x++)
            if (pixel_differs(control, picture, x, y))
                span_include(across, x);
    }
}

/* Leaves a margin wider than FLIP's filters. A region in both views is centred on their seam, so that it is itself
 * two views of one size. */
static void find_region(Sitting *sitting, Image faultless)
{
    Image control = sitting->wholes[0];
    Span across = {control.width, 0};
    Span down = {control.height, 0};
    include_differences(control, faultless, &across, &down);
    for (size_t i = 1; i < sitting->case_count; i++)
        include_differences(control, sitting->wholes[i], &across, &down);
    if (across.high == 0) {
        sitting->region = (Region){0, 0, control.width, control.height};
        return;
    }

    uint32_t margin = 12 + (uint32_t)(sitting->viewing.pixels_per_degree / 4);
    uint32_t seam = control.width / sitting->viewing.view_count;
    if (across.low < seam && across.high > seam) {
        uint32_t reach = seam - across.low > across.high - seam ? seam - across.low : across.high - seam;
        across = span_widen((Span){seam - reach, seam + reach}, margin, 0, control.width);
    } else {
        uint32_t view_left = across.low / seam * seam;
        across = span_widen(across, margin, view_left, view_left + seam);
        sitting->viewing.view_count = 1;
    }
    down = span_widen(down, margin, 0, control.height);
    sitting->region = (Region){across.low, down.low, across.high - across.low, down.high - down.low};
}

static void cut_to_feature(Sitting *sitting, Image faultless)
{
    find_region(sitting, faultless);
    Region region = sitting->region;
    for (size_t i = 0; i < sitting->count; i++)
        sitting->crops[i] =
            image_crop(&sitting->arena, sitting->wholes[i], region.left, region.top, region.width, region.height);
    sitting->mask = ARENA_NEW(&sitting->arena, uint8_t, (size_t)region.width *region.height);
    for (uint32_t y = 0; y < region.height; y++) {
        for (uint32_t x = 0; x < region.width; x++) {
            bool inside = pixel_differs(sitting->wholes[0], faultless, region.left + x, region.top + y);
            sitting->mask[(size_t)y * region.width + x] = inside;
            sitting->mask_pixels += inside;
        }
    }
}

/* With an arena to keep it in, also makes the heat map. */
static Difference difference_of(const Sitting *sitting, size_t a, size_t b, Arena *lasting)
{
    Arena scratch = {};
    ErrorMap map = flip_map(&scratch, sitting->crops[b], sitting->crops[a], sitting->viewing);
    Difference difference = {.a = a, .b = b, .flip = flip_score_inside(map, sitting->mask)};
    if (lasting)
        difference.heat_png = flip_heat_png(lasting, map);
    arena_free(&scratch);
    return difference;
}

static void fill_gallery(const Bench *bench, const Sitting *sitting, size_t control, Gallery *gallery)
{
    Arena *arena = bench->arena;
    gallery->feature_pixels = sitting->mask_pixels;
    gallery->region = sitting->region;
    for (size_t a = 0; a < sitting->count; a++) {
        Picture picture = {a < sitting->case_count ? bench->cases->items[control + a].name : "reference",
                           image_encode_png(arena, sitting->wholes[a]), image_encode_png(arena, sitting->crops[a])};
        ARENA_APPEND(arena, gallery->pictures, gallery->picture_count, picture);
        for (size_t b = a + 1; b < sitting->count; b++)
            ARENA_APPEND(arena, gallery->differences, gallery->difference_count, difference_of(sitting, a, b, arena));
    }
}

static FlipScore error_against_reference(const Sitting *sitting, const Gallery *gallery, size_t index)
{
    for (size_t i = 0; gallery && i < gallery->difference_count; i++)
        if (gallery->differences[i].a == index && gallery->differences[i].b == sitting->case_count)
            return gallery->differences[i].flip;
    return difference_of(sitting, index, sitting->case_count, nullptr).flip;
}

/* A case's mean is the mean of its poses' means, so that a small lens in the hand counts as much as a large one. */
static void fold_score(FlipScore *total, FlipScore score, size_t earlier_count)
{
    double earlier = (double)earlier_count;
    total->mean = earlier_count ? (total->mean * earlier + score.mean) / (earlier + 1) : score.mean;
    total->max = fmax(total->max, score.max);
}

static void judge_feature(const Bench *bench, const Recording *recording, const References *references, size_t control,
                          Analysis *analysis, Galleries *galleries)
{
    Feature feature = bench->cases->items[control].feature;
    const Survey *survey = &recording->schedule.survey;
    size_t judged_count = 0;
    for (TelescopeUse use = TELESCOPE_USE_COUNT; use-- > 0;) {
        Image faultless = recording->pictures[CASE_LIMIT + feature][use];
        if (!faultless.rgb)
            continue;
        Sitting sitting = {.case_count = cases_in_feature(bench->cases, control),
                           .viewing = headset_viewing(&bench->scene->headset, bench->scene->display)};
        for (; sitting.count < sitting.case_count; sitting.count++)
            sitting.wholes[sitting.count] = recording->pictures[control + sitting.count][use];
        if (references->of[feature][use].rgb)
            sitting.wholes[sitting.count++] = references->of[feature][use];
        cut_to_feature(&sitting, faultless);

        Gallery *gallery = galleries ? &galleries->items[galleries->count++] : nullptr;
        if (gallery) {
            *gallery =
                (Gallery){.feature = feature, .use = use, .time_s = survey->states[survey->showcases[use]].time_s};
            fill_gallery(bench, &sitting, control, gallery);
        }
        if (sitting.count > sitting.case_count && sitting.mask_pixels) {
            for (size_t i = 0; i < sitting.case_count; i++)
                fold_score(&analysis->cases[control + i].flip, error_against_reference(&sitting, gallery, i),
                           judged_count);
            judged_count++;
        }
        arena_free(&sitting.arena);
    }
}

void quality_judge(const Bench *bench, const Recording *recording, const References *references, Analysis *analysis,
                   Galleries *galleries)
{
    for (size_t control = 0; control < bench->cases->count; control += cases_in_feature(bench->cases, control))
        judge_feature(bench, recording, references, control, analysis, galleries);
}
