/* A table's rows, as inputs in passbench's axes. */
#pragma once

#include "bench/trace/layout.h"
#include "bench/trace/trace.h"

typedef struct {
    const char *name;
    int from[3];   /* the file's axis for each of X, Y and Z */
    float sign[3]; /* and which way it points */
    bool left_handed;
    const LengthUnit *length_unit;
} Axes;

enum { AXES_COUNT = 3 };
extern const Axes KNOWN_AXES[AXES_COUNT]; /* OpenXR's come first */

typedef struct {
    double first_time; /* in the file's unit, as are the trace's times, which count from this */
    bool *right_eye;   /* for each row, if the layout has an eye column */
} RowExtras;

/* Appends to the trace's rows, which are not yet settled, and to its notes. Every position's column must have its unit.
 * Errors are as layout_find's. */
bool rows_read(Arena *arena, LineReader *lines, Row *row, const Layout *layout, const Axes *axes, Trace *trace,
               RowExtras *extras, Error *error);

#define DELTA_TIME_ADVICE "so it holds frames' lengths; name a column of elapsed time with trace import --columns"

#define TRACE_NOTE(arena, trace, ...) \
    ARENA_APPEND(arena, (trace)->notes, (trace)->note_count, arena_format(arena, __VA_ARGS__))
