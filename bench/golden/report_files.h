/* What the writers of a check's files share. */
#pragma once

#include "bench/golden/golden.h"

enum { VIEW_EXPECTED, VIEW_ACTUAL, VIEW_HEAT, VIEW_COUNT };

typedef struct {
    Arena *arena;
    FILE *stream;
    const GoldenResults *results;
    const DeviceInfo *device;
    size_t embedded_bytes;
} Page;

/* Empty if the outcome has no such picture worth showing. */
Bytes golden_view_png(const GoldenOutcome *outcome, int view);

/* Within the report's folder. */
const char *golden_view_path(Arena *arena, const GoldenOutcome *outcome, int view);

void golden_write_html(Page *page);
void golden_write_junit(Page *page);
