/* FLIP's pipeline, written once. Each flip_tile_*.c builds it for one instruction set, as TILE_FUNCTION. */
#pragma once

#include "bench/image/flip_tile.h"
#include "bench/image/lanes.h"

enum { CACHE_LINE_BYTES = 64, ROW_VECTORS = TILE_WIDTH / LANE_COUNT, SUMS_AT_ONCE = 8 };

/* A row of a picture, filtered along x. */
typedef struct {
    float achromatic[TILE_WIDTH], red_green[TILE_WIDTH], blue_yellow[2][TILE_WIDTH];
    float smooth[TILE_WIDTH], edge[TILE_WIDTH], point[TILE_WIDTH];
} HalfFiltered;

/* What the eye makes of a row: its colour in Hunt-adjusted L*a*b*, and the strength of its features. */
typedef struct {
    Lanes lab[3][ROW_VECTORS];
    Lanes edge[ROW_VECTORS], point[ROW_VECTORS];
} Seen;

/* Filters a tile's row, whose neighbours lie `step` floats apart. The sums are many so that none waits for the last. */
static VECTOR_TARGET void convolve(const Kernel *kernel, const float *centre, ptrdiff_t step, void *row)
{
    Lanes mirror = lanes_of(kernel->mirror);
    for (int x = 0; x < TILE_WIDTH; x += SUMS_AT_ONCE * LANE_COUNT) {
        Lanes sums[SUMS_AT_ONCE];
        UNROLLED
        for (int i = 0; i < SUMS_AT_ONCE; i++)
            sums[i] = kernel->weights[0] * lanes_load(centre + x + i * LANE_COUNT);
        for (int offset = 1; offset <= kernel->radius; offset++) {
            const float *after = centre + x + offset * step;
            const float *before = centre + x - offset * step;
            UNROLLED
            for (int i = 0; i < SUMS_AT_ONCE; i++)
                sums[i] += kernel->weights[offset] *
                           (lanes_load(after + i * LANE_COUNT) + mirror * lanes_load(before + i * LANE_COUNT));
        }
        UNROLLED
        for (int i = 0; i < SUMS_AT_ONCE; i++)
            lanes_store((float *)row + x + i * LANE_COUNT, sums[i]);
    }
}

VECTOR_INLINE void transform(const float matrix[3][3], Lanes color[3])
{
    Lanes from[3] = {color[0], color[1], color[2]};
    UNROLLED
    for (int row = 0; row < 3; row++)
        color[row] = matrix[row][0] * from[0] + matrix[row][1] * from[1] + matrix[row][2] * from[2];
}

/* A tile's row with the filters' reach on both sides, in whole cache lines. */
static int padded_width(const FlipModel *model)
{
    int line = CACHE_LINE_BYTES / sizeof(float);
    return (TILE_WIDTH + 2 * model->radius + line - 1) / line * line;
}

/* Gives YCxCz without its scales and offset, which commute with the filters: Y, X - Y and Y - Z. */
static VECTOR_TARGET void load_row(const FlipModel *model, const uint8_t *row, Tile tile, float *const channels[3])
{
    int width = padded_width(model);
    for (int i = 0; i < width; i++) {
        const uint8_t *pixel = row + 3 * clamp_int(tile.left - model->radius + i, tile.view_left, tile.view_right);
        UNROLLED
        for (int channel = 0; channel < 3; channel++)
            channels[channel][i] = model->linear_from_srgb[pixel[channel]];
    }
    for (int i = 0; i < width; i += LANE_COUNT) {
        Lanes color[3] = {lanes_load(channels[0] + i), lanes_load(channels[1] + i), lanes_load(channels[2] + i)};
        transform(model->xyz_from_rgb, color);
        lanes_store(channels[0] + i, color[1]);
        lanes_store(channels[1] + i, color[0] - color[1]);
        lanes_store(channels[2] + i, color[1] - color[2]);
    }
}

static VECTOR_TARGET void filter_along_x(const FlipModel *model, float *const channels[3], HalfFiltered *row)
{
    const float *luminance = channels[0] + model->radius;
    convolve(&model->achromatic, luminance, 1, row->achromatic);
    convolve(&model->red_green, channels[1] + model->radius, 1, row->red_green);
    for (int term = 0; term < 2; term++)
        convolve(&model->blue_yellow[term], channels[2] + model->radius, 1, row->blue_yellow[term]);
    convolve(&model->smooth, luminance, 1, row->smooth);
    convolve(&model->edge, luminance, 1, row->edge);
    convolve(&model->point, luminance, 1, row->point);
}

VECTOR_INLINE Lanes lab_curve(Lanes value)
{
    const float knee = 6.0f / 29;
    Lanes root = lanes_cbrt(lanes_max(value, lanes_of(knee * knee * knee)));
    return lanes_choose(value > knee * knee * knee, root, value * (1 / (3 * knee * knee)) + 4.0f / 29);
}

/* Colourfulness fades with lightness: the Hunt effect. */
VECTOR_INLINE void hunt_lab_from_rgb(const FlipModel *model, Lanes color[3])
{
    transform(model->xyz_from_rgb, color);
    Lanes x = lab_curve(color[0]);
    Lanes y = lab_curve(color[1]);
    Lanes z = lab_curve(color[2]);
    color[0] = 116 * y - 16;
    color[1] = 0.01f * 500 * color[0] * (x - y);
    color[2] = 0.01f * 200 * color[0] * (y - z);
}

/* Never inlined, so that both pictures go through the very same instructions, and equal pixels give exactly zero. */
static __attribute__((noinline)) VECTOR_TARGET void see_row(const FlipModel *model, const HalfFiltered *row, Seen *seen)
{
    const ptrdiff_t down = sizeof *row / sizeof(float);
    Lanes luminance[ROW_VECTORS], red_green[ROW_VECTORS], blue_yellow[2][ROW_VECTORS];
    convolve(&model->achromatic, row->achromatic, down, luminance);
    convolve(&model->red_green, row->red_green, down, red_green);
    for (int term = 0; term < 2; term++)
        convolve(&model->blue_yellow[term], row->blue_yellow[term], down, blue_yellow[term]);

    Lanes edge_x[ROW_VECTORS], edge_y[ROW_VECTORS], point_x[ROW_VECTORS], point_y[ROW_VECTORS];
    convolve(&model->smooth, row->edge, down, edge_x);
    convolve(&model->edge, row->smooth, down, edge_y);
    convolve(&model->smooth, row->point, down, point_x);
    convolve(&model->point, row->smooth, down, point_y);

    const float *share = model->blue_yellow_share;
    for (int i = 0; i < ROW_VECTORS; i++) {
        Lanes color[3] = {luminance[i] + red_green[i], luminance[i],
                          luminance[i] - share[0] * blue_yellow[0][i] - share[1] * blue_yellow[1][i]};
        transform(model->rgb_from_xyz, color);
        UNROLLED
        for (int channel = 0; channel < 3; channel++)
            color[channel] = lanes_saturate(color[channel]);
        hunt_lab_from_rgb(model, color);
        UNROLLED
        for (int channel = 0; channel < 3; channel++)
            seen->lab[channel][i] = color[channel];
        seen->edge[i] = lanes_length(edge_x[i], edge_y[i]);
        seen->point[i] = lanes_length(point_x[i], point_y[i]);
    }
}

/* HyAB, compressed. */
VECTOR_INLINE Lanes color_distance(Lanes lightness, Lanes a, Lanes b)
{
    return lanes_pow(lanes_abs(lightness) + lanes_length(a, b), lanes_of(FLIP_COLOR_EXPONENT));
}

/* No two colours lie further apart than green and blue. */
static VECTOR_TARGET float largest_color_distance(const FlipModel *model)
{
    Lanes green[3] = {[1] = lanes_of(1)};
    Lanes blue[3] = {[2] = lanes_of(1)};
    hunt_lab_from_rgb(model, green);
    hunt_lab_from_rgb(model, blue);
    return color_distance(green[0] - blue[0], green[1] - blue[1], green[2] - blue[2])[0];
}

static VECTOR_TARGET void compare_rows(const Seen *a, const Seen *b, float largest_distance, float *error)
{
    const float slope_below = FLIP_KNEE_ERROR / FLIP_KNEE_DISTANCE;
    const float slope_above = (1 - FLIP_KNEE_ERROR) / (1 - FLIP_KNEE_DISTANCE);
    Lanes color[ROW_VECTORS];
    for (int i = 0; i < ROW_VECTORS; i++) {
        Lanes distance =
            (1 / largest_distance) *
            color_distance(a->lab[0][i] - b->lab[0][i], a->lab[1][i] - b->lab[1][i], a->lab[2][i] - b->lab[2][i]);
        color[i] = lanes_choose(distance < FLIP_KNEE_DISTANCE, slope_below * distance,
                                FLIP_KNEE_ERROR + slope_above * (distance - FLIP_KNEE_DISTANCE));
    }
    for (int i = 0; i < ROW_VECTORS; i++) {
        Lanes change = lanes_max(lanes_abs(a->edge[i] - b->edge[i]), lanes_abs(a->point[i] - b->point[i]));
        Lanes feature = lanes_sqrt((float)M_SQRT1_2 * change);
        lanes_store(error + i * LANE_COUNT, lanes_saturate(lanes_pow(color[i], 1 - feature)));
    }
}

VECTOR_TARGET void TILE_FUNCTION(Arena *arena, const FlipModel *model, const Image pair[2], Tile tile,
                                 TileMemory *memory)
{
    size_t row_count = TILE_HEIGHT + 2 * (size_t)model->radius;
    size_t width = (size_t)padded_width(model);
    if (!memory->planes) {
        char *bytes = arena_allocate(
            arena, 2 * row_count * sizeof(HalfFiltered) + 3 * width * sizeof(float) + CACHE_LINE_BYTES, 1);
        memory->planes = (float *)(bytes + -(uintptr_t)bytes % CACHE_LINE_BYTES);
    }
    float *const channels[3] = {memory->planes, memory->planes + width, memory->planes + 2 * width};
    HalfFiltered *rows = (HalfFiltered *)(memory->planes + 3 * width);
    float largest_distance = largest_color_distance(model);

    /* A row is judged as soon as the last row that it needs has been filtered, while those are still in the cache. */
    for (int y = -model->radius; y < tile.height + model->radius; y++) {
        int judged_y = y - model->radius;
        Seen seen[2];
        for (size_t i = 0; i < 2; i++) {
            HalfFiltered *top_row = rows + i * row_count + model->radius;
            uint32_t source_y = (uint32_t)clamp_int(tile.top + y, 0, (int)pair[i].height - 1);
            load_row(model, image_pixel(pair[i], 0, source_y), tile, channels);
            filter_along_x(model, channels, top_row + y);
            if (judged_y >= 0)
                see_row(model, top_row + judged_y, &seen[i]);
        }
        if (judged_y >= 0)
            compare_rows(&seen[0], &seen[1], largest_distance, memory->error[judged_y]);
    }
}
