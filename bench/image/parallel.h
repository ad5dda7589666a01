/* Independent pieces of work, spread over the cores. */
#pragma once

#include <stddef.h>

enum { PARALLEL_WORKER_LIMIT = 32 };

/* No two calls run at once with the same `worker`, which is below the limit. */
typedef void ParallelWork(void *context, size_t index, size_t worker);

/* Calls `work` for each index below `count`, and returns when all are done. */
void parallel_for(size_t count, ParallelWork *work, void *context);
