#pragma once

#include "bench/measure/run.h"

/* A row for each timed frame, in the order drawn. */
void frames_csv_write(Arena *arena, FILE *stream, const Run *run, bool software);
