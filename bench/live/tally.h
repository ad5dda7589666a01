/* The frames of a live session, sorted by what was drawn. Its memory does not grow with the session. */
#pragma once

#include "bench/rig/rig.h"
#include "passes/techniques.h"

typedef struct {
    double median, p99; /* within half a percent; NaN for no frames */
} Spread;

/* One pair of techniques in one use of the telescope. No pointers: it travels back from a headset. */
typedef struct {
    Techniques techniques;
    TelescopeUse use;
    uint64_t frames, missed;
    Spread gpu_ms, cpu_ms;
} TallyRow;

typedef struct TallyCell TallyCell;

typedef struct {
    TallyCell *cells;
    uint32_t cell_count;
    uint64_t frames, missed;
} Tally;

Tally tally_start(Arena *arena);

uint32_t tally_cell(Techniques techniques, TelescopeUse use);
void tally_add_frame(Tally *tally, uint32_t cell);

/* Refreshes of the display that had no new frame. */
void tally_add_missed(Tally *tally, uint32_t cell, uint64_t missed);

void tally_add_times(Tally *tally, uint32_t cell, double gpu_ms, double cpu_ms);

/* The cells that have frames. */
TallyRow *tally_rows(const Tally *tally, Arena *arena, size_t *count);
