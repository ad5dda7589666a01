/* A job as two runs of records. The geometry is large and seldom changes; the plan is small and changes with every
 * option. A stream's checksum can name it: other content gives another checksum, and the same content gives the same
 * one unless a struct's padding differs, which costs only a needless copy. */
#pragma once

#include "bench/runner/job.h"
#include "bench/wire/record.h"

/* The world's arrays. */
void job_write_geometry(RecordStream *stream, const Job *job);

/* The world's settings, the display, the frame states and the steps. */
void job_write_plan(RecordStream *stream, const Job *job);

/* Reads both and checks every length, index and flag. They may be one stream, geometry first. No array may be larger
 * than `limit_bytes`, for which the size of the file serves. The job's arrays live in the arena. */
bool job_read(RecordStream *geometry, RecordStream *plan, size_t limit_bytes, Arena *arena, Job *job, Error *error);
