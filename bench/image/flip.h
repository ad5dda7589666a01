/* LDR-FLIP (Andersson et al., "FLIP: A Difference Evaluator for Alternating Images", 2020): for each pixel, how
 * visible its difference is to someone who flips between two pictures, from 0 to 1. */
#pragma once

#include "bench/image/image.h"

/* The paper's 67: a 0.7 m wide 4K monitor, seen from 0.7 m. */
constexpr double FLIP_MONITOR_PPD = 67.0206;
constexpr double FLIP_PPD_LIMIT = 1000.0;

typedef struct {
    double pixels_per_degree; /* above zero, and at most FLIP_PPD_LIMIT */
    uint32_t view_count;      /* the pictures hold this many views side by side, and each is judged apart */
} Viewing;

typedef struct {
    double mean, max;
} FlipScore;

typedef struct {
    uint32_t width, height;
    float *error; /* one for each pixel, top row first */
    FlipScore score;
} ErrorMap;

/* The two pictures must be of one size. Uses every core. */
ErrorMap flip_map(Arena *arena, Image reference, Image test, Viewing viewing);

/* The same score, without the memory for a map. */
FlipScore flip_score(Image reference, Image test, Viewing viewing);

/* Over the pixels whose byte in `mask` is not zero; zero if there are none. */
FlipScore flip_score_inside(ErrorMap map, const uint8_t *mask);

/* A heat map: black for no error, then purple, red and orange, to pale yellow for the most. */
Bytes flip_heat_png(Arena *arena, ErrorMap map);
