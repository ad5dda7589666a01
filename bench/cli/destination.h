/* Where jobs run: on a device of this machine, or on a headset. */
#pragma once

#include "bench/cli/command.h"
#include "bench/runner/job.h"

typedef struct Destination Destination;

/* Something that results should record about where they were taken, such as a headset's model. */
typedef struct {
    const char *name; /* a JSON key */
    const char *value;
} Fact;

typedef struct {
    DeviceInfo device;
    const char *serial;  /* the headset's, made safe as a file's name; nullptr on this machine */
    const char *headset; /* the preset that fits its model; nullptr on this machine, or for an unknown model */
    bool throttled;      /* heat slowed a job */
    bool in_xr_session;
    const Fact *facts;
    size_t fact_count;
} DestinationInfo;

/* --device, --adb, --adb-timeout, --cool-down */
extern const Option destination_options[];

/* --xr, --hz */
extern const Option session_options[];

typedef bool DestinationWork(Destination *destination, void *context, Error *error);

/* Opens each destination that the options name, calls `work` with it and closes it. There is one, but for
 * `--adb all`: then the calls run at once, each on its own thread, and one that fails does not stop the others. */
bool destinations_visit(const Arguments *arguments, DestinationWork *work, void *context, Error *error);

/* Up to date after each job; valid until the destination closes. */
const DestinationInfo *destination_info(const Destination *destination);

/* True under `--adb all`, however many there are: output then needs a place of its own, named by the serial. */
bool destination_is_one_of_several(const Destination *destination);

/* On failure, the samples that the sink took do not count. */
bool destination_run(Destination *destination, const Job *job, const SampleSink *sink, Error *error);

JobRunner destination_job_runner(Destination *destination);
