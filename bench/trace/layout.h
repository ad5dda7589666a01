/* How a file's table is laid out: where its rows begin, what separates its cells and which column holds what. */
#pragma once

#include "bench/trace/names.h"
#include "passes/pose.h"

typedef struct {
    int index; /* from 0; negative if the file has no such column */
    const char *name;
    Meaning meaning;
} Column;

typedef struct {
    Column columns[FIELD_COUNT];
    size_t column_count;
    const char **unused; /* names of the other columns */
    size_t unused_count;
    bool own_format; /* every column that is read has passbench's own name */
    size_t title_count;
    bool in_scene;
    Pose scene_start;
} Layout;

/* Leaves `lines` before the first row, and sets the row's separator. `listed` is --columns, or nullptr.
 * An error starts with ":LINE: " or ": ", to follow the file's name. */
bool layout_find(Arena *arena, LineReader *lines, Row *row, const char *listed, Layout *layout, Error *error);

static inline bool layout_has(const Layout *layout, int field)
{
    return layout->columns[field].index >= 0;
}
