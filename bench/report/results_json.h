/* results.json. docs/measuring.md describes each key. */
#pragma once

#include "bench/report/findings.h"

enum { RESULTS_VERSION = 1 };

/* The caller owns it. */
cJSON *results_json(Arena *arena, const Results *results);

/* Within the output folder. Made of the program's own names alone, so that no scene can steer them. */
const char *picture_path(Arena *arena, const Gallery *gallery, size_t picture);
const char *difference_path(Arena *arena, const Gallery *gallery, const Difference *difference);
