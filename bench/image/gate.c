#include "bench/image/gate.h"

#include <string.h>
#include <sys/param.h>

/* Rounding each channel the other way gives an error of up to 0.073, and versions of a driver disagree about single
 * pixels on edges. Both must pass, and little more. */
static const GateLimits default_limits = {.error = 0.12f, .pixels = 4};

typedef struct {
    uint32_t x, y;
} Pixel;

typedef struct {
    Arena arena;
    uint32_t width, height, view_width;
    bool *unvisited; /* the wrong pixels that belong to no cluster yet */
    Pixel *pending;
    size_t pending_count;
} Flood;

static void visit(Flood *flood, uint32_t x, uint32_t y, uint32_t view)
{
    if (x >= flood->width || y >= flood->height || x / flood->view_width != view)
        return;
    bool *unvisited = &flood->unvisited[(size_t)y * flood->width + x];
    if (*unvisited)
        ARENA_APPEND(&flood->arena, flood->pending, flood->pending_count, (Pixel){x, y});
    *unvisited = false;
}

static Cluster grow_cluster(Flood *flood, Pixel seed)
{
    Cluster cluster = {.view = seed.x / flood->view_width};
    Pixel least = seed;
    Pixel most = seed;
    visit(flood, seed.x, seed.y, cluster.view);
    while (flood->pending_count) {
        Pixel pixel = flood->pending[--flood->pending_count];
        cluster.pixels++;
        least = (Pixel){MIN(least.x, pixel.x), MIN(least.y, pixel.y)};
        most = (Pixel){MAX(most.x, pixel.x), MAX(most.y, pixel.y)};
        for (uint32_t neighbour = 0; neighbour < 9; neighbour++)
            visit(flood, pixel.x + neighbour % 3 - 1, pixel.y + neighbour / 3 - 1, cluster.view);
    }
    cluster.left = least.x;
    cluster.top = least.y;
    cluster.width = most.x - least.x + 1;
    cluster.height = most.y - least.y + 1;
    return cluster;
}

static Cluster largest_cluster(ErrorMap map, uint32_t view_count, float visible_error)
{
    Flood flood = {.width = map.width, .height = map.height, .view_width = map.width / MAX(view_count, 1)};
    size_t count = (size_t)map.width * map.height;
    flood.unvisited = ARENA_NEW(&flood.arena, bool, count);
    for (size_t i = 0; i < count; i++)
        flood.unvisited[i] = map.error[i] >= visible_error;

    Cluster largest = {};
    for (size_t i = 0; i < count; i++) {
        if (!flood.unvisited[i])
            continue;
        Cluster cluster = grow_cluster(&flood, (Pixel){(uint32_t)(i % map.width), (uint32_t)(i / map.width)});
        if (cluster.pixels > largest.pixels)
            largest = cluster;
    }
    arena_free(&flood.arena);
    return largest;
}

GateVerdict gate_judge(Arena *arena, Image expected, Image actual, Viewing viewing, GateLimits limits)
{
    GateVerdict verdict = {.identical = memcmp(expected.rgb, actual.rgb, image_bytes(actual)) == 0,
                           .limits = {limits.error > 0 ? limits.error : default_limits.error,
                                      limits.pixels ? limits.pixels : default_limits.pixels}};
    if (!verdict.identical) {
        verdict.map = flip_map(arena, expected, actual, viewing);
        verdict.largest = largest_cluster(verdict.map, viewing.view_count, verdict.limits.error);
    }
    verdict.passed = verdict.largest.pixels < verdict.limits.pixels;
    return verdict;
}
