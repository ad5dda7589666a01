/* Reads any tool's recording. Host only. */
#pragma once

#include "bench/trace/rows.h"

typedef enum {
    OWN_FORMAT_NOT_ASSUMED,
    OWN_FORMAT_ASSUMED, /* a file with passbench's own column names is in seconds */
    OWN_FORMAT_REQUIRED /* and any other is refused */
} OwnFormat;

typedef struct {
    const Axes *axes;
    const char *columns;           /* as --columns lists them; nullptr to go by the header */
    const TimeUnit *time_unit;     /* nullptr to go by the column's name, or else the rows' spacing */
    const LengthUnit *length_unit; /* of positions whose names give none; nullptr to go by the axes */
    OwnFormat own_format;
} ImportOptions;

/* How the file was understood. */
typedef struct {
    Layout layout;
    const TimeUnit *time_unit;
    const char *time_unit_reason;
    const LengthUnit *length_unit; /* nullptr if every position's name gives its own */
} ImportReport;

bool trace_import(Arena *arena, const char *path, const ImportOptions *options, Trace *trace, ImportReport *report,
                  Error *error);

/* The same, for a file's contents, which a NUL follows. The trace keeps no pointer into them. */
bool trace_parse(Arena *arena, const char *path, Span text, const ImportOptions *options, Trace *trace,
                 ImportReport *report, Error *error);
