/* Writes passbench's own format, with enough digits that every number reads back the same. Needs only libc. */
#pragma once

#include "bench/base/files.h"
#include "bench/trace/trace.h"

/* Whole or not at all. A hand that is never tracked gets no columns. */
bool trace_write(const char *path, const Trace *trace, Error *error);

/* Records a live session as it goes, so that a crash loses at most its last half second. */
typedef struct {
    DraftFile file;
    InputStream inputs;
    double flushed_s;
    size_t row_count, byte_count;
} TraceWriter;

/* `scene_start` is staging_start(). An earlier file of that name stays until there is a row to replace it with. */
bool trace_writer_open(TraceWriter *writer, const char *path, Pose scene_start, Error *error);

/* Give it each input that rig_advance gets, and no other. It fails at a trace's limits; the rows so far are kept. */
bool trace_writer_add(TraceWriter *writer, const Input *input, Error *error);

/* Call it after a failed add too. Does nothing to a writer that is zeroed, closed or failed to open. */
bool trace_writer_close(TraceWriter *writer, Error *error);
