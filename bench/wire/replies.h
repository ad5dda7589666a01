/* The conversation with a runner on a headset, and the host's reading of the runner's side.
 *
 *     runner: the greeting, then RECORD_DEVICE
 *     host:   RECORD_RUN
 *     runner: RECORD_SAMPLE for each step that gives one, with RECORD_PICTURE after it if it has one; RECORD_END
 *     host:   RECORD_STOP at any time, which brings RECORD_END sooner; then RECORD_RUN again, or it hangs up */
#pragma once

#include "bench/runner/job.h"
#include "bench/wire/outbox.h"

#include <inttypes.h>

/* RECORD_RUN: the checksums of a job's two files, which lie in the runner's folder. */
typedef struct {
    uint64_t geometry, plan;
} RunRequest;

/* Of a file in that folder, from its kind and its checksum. */
#define STORED_NAME_FORMAT "%s-%016" PRIx64
#define STORED_GEOMETRY "geometry"
#define STORED_PLAN "plan"

/* RECORD_END: the GPU's clock during the job's timed steps. All zero if it cannot be read. */
typedef struct {
    uint64_t lowest_hz, highest_hz;
    uint64_t largest_fall_hz; /* below an earlier reading */
} GpuClock;

static inline size_t picture_bytes(const Display *display)
{
    return (size_t)display->width * display->view_count * display->height * 3;
}

/* With its picture, if `rgb` is not nullptr. */
bool replies_send_sample(Outbox *outbox, const Job *job, const Sample *sample, const uint8_t *rgb);

bool replies_read_device(RecordStream *replies, DeviceInfo *device, Error *error);

/* Checks each sample against the job and gives it to the sink, up to the end marker. When the sink has had enough,
 * writes RECORD_STOP to `requests` and drops the samples that were already on their way. */
bool replies_read_samples(RecordStream *replies, RecordStream *requests, const Job *job, const SampleSink *sink,
                          GpuClock *clock, Error *error);
