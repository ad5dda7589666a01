/* The host's end of the runner on a headset. One runner serves any number of jobs. Take a Hold first. */
#pragma once

#include "bench/adb/adb.h"
#include "bench/wire/replies.h"

/* It must stay at its address until it is stopped. */
typedef struct {
    const Adb *adb;
    DeviceInfo device;
    Process process;
    RecordStream requests, replies;
    Error failure; /* after which it runs no more jobs */
} RemoteRunner;

/* Pushes the program if need be, and has it open the Vulkan device that `device_name` is part of, or the best. */
bool remote_runner_start(RemoteRunner *runner, const Adb *adb, const char *program_path, const char *device_name,
                         Error *error);

/* On failure, the samples that the sink took do not count. */
bool remote_runner_run(RemoteRunner *runner, const Job *job, const SampleSink *sink, GpuClock *clock, Error *error);

/* Accepts a zeroed runner, and one that has failed. */
void remote_runner_stop(RemoteRunner *runner);
