/* Reading and writing whole files. Errors name the path. */
#pragma once

#include "bench/base/arena.h"
#include "passes/error.h"

#include <stdio.h>

typedef struct {
    char *data; /* followed by a NUL that size does not count */
    size_t size;
} Bytes;

/* Refuses a file larger than the limit without reading it, and a pointer that Git LFS has not replaced.
 * Pipes work too. */
bool file_read(Arena *arena, const char *path, size_t limit_bytes, Bytes *bytes, Error *error);

/* A file that appears under its name whole or not at all. Write to `stream`, then commit or abandon. */
typedef struct {
    FILE *stream;
    char *path, *draft_path; /* no draft for a device or pipe, such as /dev/stdout */
    Arena arena;
} DraftFile;

/* Makes missing folders on the way. A link stays a link. */
bool draft_open(DraftFile *draft, const char *path, Error *error);
bool draft_commit(DraftFile *draft, Error *error);
void draft_abandon(DraftFile *draft);

/* Whole or not at all. */
bool file_write(const char *path, const void *data, size_t size, Error *error);

/* False if either is missing. */
bool file_is_same(const char *a, const char *b);
