/* Processes that each run a job on a software driver of their own, one sample at a time, and can take turns. */
#pragma once

#include "bench/runner/job.h"

#include <sys/types.h>

typedef struct {
    pid_t process;
    int socket;
    DeviceInfo device;
} Worker;

/* The caller must never have opened a device: a driver's threads do not survive a fork. A worker that fails prints
 * why, and ends. */
bool worker_start(Worker *worker, const char *device_name, const Job *job, Error *error);

/* Accepts a worker that is zeroed, or that failed to start. */
void worker_end(Worker *worker);

/* Every worker draws up to its next sample, all of them at once. */
bool workers_draw(const Worker *workers, size_t count, Sample *samples, Error *error);

/* The same with only one running at a time, for a moment. A sample's gpu_ms is the sum of its turns. Workers get turns
 * in proportion to `lengths`. */
bool workers_draw_in_turns(const Worker *workers, const double *lengths, size_t count, Sample *samples, Error *error);
