#include "bench/wire/replies.h"

#include <math.h>
#include <string.h>

#define IS_TERMINATED(text) (memchr(text, '\0', sizeof(text)) != nullptr)

bool replies_send_sample(Outbox *outbox, const Job *job, const Sample *sample, const uint8_t *rgb)
{
    return outbox_send(outbox, RECORD_SAMPLE, sample, sizeof *sample) &&
           (!rgb || outbox_send(outbox, RECORD_PICTURE, rgb, picture_bytes(&job->display)));
}

bool replies_read_device(RecordStream *replies, DeviceInfo *device, Error *error)
{
    if (!record_read_into(replies, RECORD_DEVICE, device, sizeof *device, error))
        return false;
    if (!IS_TERMINATED(device->name) || !IS_TERMINATED(device->driver) || !IS_TERMINATED(device->driver_version) ||
        !IS_TERMINATED(device->api_version) || !wire_bool_is_valid(&device->software))
        return record_damaged(error, "the device's description cannot be read");
    wire_make_printable(device->name, sizeof device->name);
    wire_make_printable(device->driver, sizeof device->driver);
    wire_make_printable(device->driver_version, sizeof device->driver_version);
    wire_make_printable(device->api_version, sizeof device->api_version);
    /* It names the folder of the goldens. */
    if (!device->driver[0] || device->driver[0] == '.' || strchr(device->driver, '/'))
        return record_damaged(error, "the driver's name is not a plain name");
    return true;
}

typedef struct {
    RecordStream *replies, *requests;
    const Job *job;
    const SampleSink *sink;
    size_t due_step; /* the next that gives a sample, or the number of steps */
    bool stopped;
} SampleReader;

static size_t next_sampled_step(const Job *job, size_t step)
{
    while (step < job->step_count && job->steps[step].kind == STEP_WARM_UP)
        step++;
    return step;
}

static bool is_duration(double time)
{
    return isfinite(time) && time >= 0;
}

static bool check_sample(const SampleReader *reader, const Sample *sample, Error *error)
{
    if (reader->due_step == reader->job->step_count || sample->step != reader->due_step)
        return record_damaged(error, "a sample of step %u is out of place", sample->step);
    bool ok = is_duration(sample->finished_s) && is_duration(sample->gpu_ms) && is_duration(sample->cpu_ms) &&
              wire_bool_is_valid(&sample->pass_times_believed);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        ok = ok && is_duration(sample->pass_ms[pass]);
    return ok || record_damaged(error, "the sample of step %u holds a value that cannot be", sample->step);
}

static bool take_sample(SampleReader *reader, const Record *record, Arena *arena, Error *error)
{
    const Sample *sample = record->payload;
    if (!record_expect(record, RECORD_SAMPLE, sizeof *sample, error) || !check_sample(reader, sample, error))
        return false;

    Record picture = {};
    size_t size = picture_bytes(&reader->job->display);
    if (reader->job->steps[sample->step].kind == STEP_PICTURE &&
        !(record_read(reader->replies, arena, size, &picture, error) &&
          record_expect(&picture, RECORD_PICTURE, size, error)))
        return false;

    reader->due_step = next_sampled_step(reader->job, reader->due_step + 1);
    if (!reader->stopped && !reader->sink->take(reader->sink->context, sample, picture.payload)) {
        reader->stopped = true;
        record_write(reader->requests, RECORD_STOP, nullptr, 0);
    }
    return true;
}

static bool take_end(const SampleReader *reader, const Record *record, GpuClock *clock, Error *error)
{
    if (!record_expect(record, RECORD_END, sizeof *clock, error))
        return false;
    memcpy(clock, record->payload, sizeof *clock);
    return reader->stopped || reader->due_step == reader->job->step_count ||
           record_damaged(error, "the samples end before step %zu", reader->due_step);
}

bool replies_read_samples(RecordStream *replies, RecordStream *requests, const Job *job, const SampleSink *sink,
                          GpuClock *clock, Error *error)
{
    SampleReader reader = {replies, requests, job, sink, .due_step = next_sampled_step(job, 0)};
    Record record = {};
    bool ok = true;
    while (ok && record.kind != RECORD_END) {
        Arena arena = {};
        ok = record_read(replies, &arena, sizeof(Sample), &record, error) &&
             (record.kind == RECORD_END ? take_end(&reader, &record, clock, error)
                                        : take_sample(&reader, &record, &arena, error));
        arena_free(&arena);
    }
    return ok;
}
