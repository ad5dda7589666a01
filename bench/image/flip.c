/* Splits a pair of pictures into tiles, skips those that are identical and pools the errors of the rest. */
#include "bench/image/flip.h"

#include "bench/image/flip_tile.h"
#include "bench/image/parallel.h"

#include <math.h>
#include <string.h>

typedef struct {
    Tile tile;
    double error_sum;
    float error_max;
} TileResult;

typedef struct {
    Image pair[2];
    FlipModel model;
    TileFunction *judge;
    TileResult *results;
    float *map; /* optional, and zero to begin with */
    struct {
        Arena arena;
        TileMemory *memory;
    } workers[PARALLEL_WORKER_LIMIT];
} Comparison;

static TileFunction *fastest_tile_function(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return flip_tile_avx2;
#endif
    return flip_tile_baseline;
}

static TileResult *cut_into_tiles(Arena *arena, Image image, uint32_t view_count, size_t *count)
{
    TileResult *results = nullptr;
    int height = (int)image.height;
    for (uint32_t view = 0; view < view_count; view++) {
        int first = (int)(image.width * view / view_count);
        int end = (int)(image.width * (view + 1) / view_count);
        for (int top = 0; top < height; top += TILE_HEIGHT) {
            for (int left = first; left < end; left += TILE_WIDTH) {
                Tile tile = {
                    left,  top,    clamp_int(end - left, 1, TILE_WIDTH), clamp_int(height - top, 1, TILE_HEIGHT),
                    first, end - 1};
                ARENA_APPEND(arena, results, *count, (TileResult){.tile = tile});
            }
        }
    }
    return results;
}

static bool differs_within_reach(const Image pair[2], Tile tile, int radius)
{
    int left = clamp_int(tile.left - radius, tile.view_left, tile.view_right);
    int right = clamp_int(tile.left + tile.width - 1 + radius, tile.view_left, tile.view_right);
    int end = clamp_int(tile.top + tile.height + radius, 0, (int)pair[0].height);
    for (int y = clamp_int(tile.top - radius, 0, end); y < end; y++)
        if (memcmp(image_pixel(pair[0], (uint32_t)left, (uint32_t)y), image_pixel(pair[1], (uint32_t)left, (uint32_t)y),
                   3 * (size_t)(right - left + 1)) != 0)
            return true;
    return false;
}

/* Down the columns first, which the compiler does many at a time. */
static void pool(const TileMemory *memory, TileResult *result)
{
    float sums[TILE_WIDTH] = {};
    float maxima[TILE_WIDTH] = {};
    for (int y = 0; y < result->tile.height; y++) {
        for (int x = 0; x < TILE_WIDTH; x++) {
            float error = memory->error[y][x];
            sums[x] += error;
            maxima[x] = error > maxima[x] ? error : maxima[x];
        }
    }
    for (int x = 0; x < result->tile.width; x++) {
        result->error_sum += sums[x];
        result->error_max = fmaxf(result->error_max, maxima[x]);
    }
}

static void compare_tile(void *context, size_t index, size_t worker)
{
    Comparison *comparison = context;
    Tile tile = comparison->results[index].tile;
    if (!differs_within_reach(comparison->pair, tile, comparison->model.radius))
        return;

    Arena *arena = &comparison->workers[worker].arena;
    if (!comparison->workers[worker].memory)
        comparison->workers[worker].memory = ARENA_NEW(arena, TileMemory, 1);
    TileMemory *memory = comparison->workers[worker].memory;
    comparison->judge(arena, &comparison->model, comparison->pair, tile, memory);
    pool(memory, &comparison->results[index]);
    for (int y = 0; comparison->map && y < tile.height; y++)
        memcpy(comparison->map + (size_t)(tile.top + y) * comparison->pair[0].width + tile.left, memory->error[y],
               (size_t)tile.width * sizeof(float));
}

static FlipScore compare(Image reference, Image test, Viewing viewing, float *map)
{
    Arena arena = {};
    size_t tile_count = 0;
    Comparison comparison = {.pair = {reference, test}, .judge = fastest_tile_function(), .map = map};
    comparison.results = cut_into_tiles(&arena, reference, viewing.view_count ? viewing.view_count : 1, &tile_count);
    flip_model_create(&arena, viewing.pixels_per_degree, &comparison.model);
    parallel_for(tile_count, compare_tile, &comparison);

    /* In the tiles' order, so that the number of threads cannot change the sum. */
    FlipScore score = {};
    for (size_t i = 0; i < tile_count; i++) {
        score.mean += comparison.results[i].error_sum / ((double)reference.width * reference.height);
        score.max = fmax(score.max, comparison.results[i].error_max);
    }
    for (size_t worker = 0; worker < PARALLEL_WORKER_LIMIT; worker++)
        arena_free(&comparison.workers[worker].arena);
    arena_free(&arena);
    return score;
}

ErrorMap flip_map(Arena *arena, Image reference, Image test, Viewing viewing)
{
    float *error = ARENA_NEW(arena, float, (size_t)reference.width *reference.height);
    return (ErrorMap){reference.width, reference.height, error, compare(reference, test, viewing, error)};
}

FlipScore flip_score(Image reference, Image test, Viewing viewing)
{
    return compare(reference, test, viewing, nullptr);
}

FlipScore flip_score_inside(ErrorMap map, const uint8_t *mask)
{
    FlipScore score = {};
    size_t count = 0;
    for (size_t i = 0; i < (size_t)map.width * map.height; i++) {
        if (mask[i]) {
            score.mean += map.error[i];
            score.max = fmax(score.max, map.error[i]);
            count++;
        }
    }
    score.mean /= (double)(count ? count : 1);
    return score;
}
