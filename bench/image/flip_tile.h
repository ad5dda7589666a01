/* FLIP over one tile, small enough that all its filtered planes stay in the cache. */
#pragma once

#include "bench/image/flip_model.h"
#include "bench/image/image.h"

enum { TILE_WIDTH = 64, TILE_HEIGHT = 128 };

typedef struct {
    int left, top, width, height;
    int view_left, view_right; /* the first and last column of its view; filters repeat them beyond */
} Tile;

/* What a thread needs for a tile. */
typedef struct {
    float *planes;
    float error[TILE_HEIGHT][TILE_WIDTH];
} TileMemory;

/* Fills memory->error. Its `planes` start as nullptr, and come from the arena. */
typedef void TileFunction(Arena *arena, const FlipModel *model, const Image pair[2], Tile tile, TileMemory *memory);

/* flip_vector.h, built for the instructions that every processor of its kind has: SSE2 or NEON. */
TileFunction flip_tile_baseline;

#ifdef __x86_64__
TileFunction flip_tile_avx2;
#endif

static inline int clamp_int(int value, int least, int most)
{
    return value < least ? least : value > most ? most : value;
}
