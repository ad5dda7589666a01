/* Changes to many files that take effect together or not at all. */
#pragma once

#include "bench/base/files.h"

typedef struct {
    const char *path;
    const char *new_path; /* where its new contents wait; nullptr to remove it */
    const char *old_path; /* where its old contents wait while the batch is applied */
} Change;

/* Zero-initialised, it is empty and ready. */
typedef struct {
    Arena arena;
    Change *changes;
    size_t change_count;
    int *locks;
    size_t lock_count;
} Batch;

/* Makes the folder and waits for any other batch that has claimed it. Claim folders once each, in sorted order. */
bool batch_claim(Batch *batch, const char *folder, Error *error);

/* Where to write what the path is to hold. */
const char *batch_stage(Batch *batch, const char *path, Error *error);

/* Writes beside the path, so that a full disk or a read-only folder shows now. */
bool batch_write(Batch *batch, const char *path, Bytes contents, Error *error);

void batch_remove(Batch *batch, const char *path);

/* Applies the changes in order, by renames alone. From its first claim, Ctrl-C cancels a batch whole or waits for it.
 */
bool batch_commit(Batch *batch, Error *error);

/* After a commit, or in place of one. */
void batch_end(Batch *batch);
