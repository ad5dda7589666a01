/* A run's folder. Its files are written aside and moved in only once all of them are whole, so that a failure leaves
 * earlier results as they were. */
#pragma once

#include "bench/base/batch.h"

typedef struct {
    Arena arena;
    const char *path;
    FILE *reserve;
    Batch batch;
    const char *first_made; /* the outermost folder that did not exist before; nullptr for none */
} Output;

/* Makes a new folder for a scene's results, such as results/harbour-20270102-093000, and never reuses one. */
const char *output_claim_folder(Arena *arena, const char *scene_name, Error *error);

/* Fails now, and not after the measuring, if the folder cannot be written or has no room for this much. */
bool output_open(Output *output, const char *path, size_t expected_bytes, Error *error);

/* Opens a file for the caller to write and commit. `name` is its path within the folder. */
bool output_draft(Output *output, const char *name, DraftFile *draft, Error *error);

/* Moves the files in, in the order in which they were added. */
bool output_commit(Output *output, Error *error);

/* Always call it. Drops what was not committed, and the folders that it made if they are empty. */
void output_close(Output *output);
