#pragma once

#include "bench/runner/job.h"

/* Checks every flag, index and size of a job that came from outside the process. */
bool job_check(const Job *job, Error *error);
