#include "bench/image/flip.h"

enum { STOP_COUNT = 6, LEVELS_PER_STOP = (PALETTE_SIZE - 1) / (STOP_COUNT - 1) };

/* Lightness rises all the way, so that it reads in grey and to colour-blind eyes. */
static Palette heat_palette(void)
{
    static const uint8_t stops[STOP_COUNT][3] = {{0, 0, 0},      {60, 16, 112},   {140, 40, 128},
                                                 {222, 72, 104}, {254, 160, 110}, {252, 252, 190}};
    Palette palette;
    for (int level = 0; level < PALETTE_SIZE; level++) {
        const uint8_t *below = stops[level / LEVELS_PER_STOP];
        const uint8_t *above = stops[(level + LEVELS_PER_STOP - 1) / LEVELS_PER_STOP];
        int step = level % LEVELS_PER_STOP;
        for (int i = 0; i < 3; i++)
            palette.rgb[level][i] = (uint8_t)(below[i] + (above[i] - below[i]) * step / LEVELS_PER_STOP);
    }
    return palette;
}

static uint8_t level_of(float error)
{
    return (uint8_t)(error * (PALETTE_SIZE - 1) + 0.5f);
}

Bytes flip_heat_png(Arena *arena, ErrorMap map)
{
    Arena scratch = {};
    size_t count = (size_t)map.width * map.height;
    uint8_t *levels = ARENA_NEW(&scratch, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        levels[i] = level_of(map.error[i]);
    Palette palette = heat_palette();
    Bytes png = image_encode_indexed_png(arena, map.width, map.height, levels, &palette);
    arena_free(&scratch);
    return png;
}
