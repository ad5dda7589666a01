/* Draws a job's steps on a device and measures them. Needs only libc and Vulkan. */
#pragma once

#include "bench/runner/device.h"

/* True also when the sink ends the job early. */
bool runner_run(const Device *device, const Job *job, const SampleSink *sink, Error *error);
