/* The runner on a headset: `passbench-runner [DEVICE]`. It talks on standard input and output as bench/wire/replies.h
 * says, and finds jobs in its working folder. Nothing here is particular to Android, so it builds for any Linux. */
#include "bench/runner/runner.h"
#include "bench/wire/greeting.h"
#include "bench/wire/job_file.h"
#include "bench/wire/outbox.h"
#include "bench/wire/replies.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char gpu_clock_path[] = "/sys/class/kgsl/kgsl-3d0/gpuclk";
static const double clock_interval_s = 0.25;

typedef struct {
    sem_t request_arrived;
    RunRequest request;
    atomic_bool stop;
} Inbox;

/* Ends the process as soon as the host has gone, even if the GPU never answers. */
static void *listen_to_host(void *context)
{
    Inbox *inbox = context;
    RecordStream requests = {.file = stdin};
    Arena arena = {};
    Record record;
    Error error;
    while (record_read(&requests, &arena, sizeof(RunRequest), &record, &error)) {
        atomic_store(&inbox->stop, record.kind == RECORD_STOP);
        if (record.kind == RECORD_RUN && record.size == sizeof(RunRequest)) {
            memcpy(&inbox->request, record.payload, record.size);
            sem_post(&inbox->request_arrived);
        }
        arena_free(&arena);
    }
    _exit(0);
}

typedef struct {
    const Job *job;
    Inbox *inbox;
    Outbox *outbox;
    GpuClock clock;
    double next_reading_s;
} Sender;

static void read_gpu_clock(GpuClock *clock)
{
    char text[32];
    FILE *file = fopen(gpu_clock_path, "re");
    uint64_t hz = file && fgets(text, sizeof text, file) ? strtoull(text, nullptr, 10) : 0;
    if (file)
        fclose(file);
    if (!hz)
        return;
    if (!clock->lowest_hz || hz < clock->lowest_hz)
        clock->lowest_hz = hz;
    if (hz > clock->highest_hz)
        clock->highest_hz = hz;
    if (clock->highest_hz - hz > clock->largest_fall_hz)
        clock->largest_fall_hz = clock->highest_hz - hz;
}

static bool send_sample(void *context, const Sample *sample, const uint8_t *rgb)
{
    Sender *sender = context;
    if (sender->job->steps[sample->step].kind == STEP_TIME && sample->finished_s >= sender->next_reading_s) {
        read_gpu_clock(&sender->clock);
        sender->next_reading_s = sample->finished_s + clock_interval_s;
    }
    return replies_send_sample(sender->outbox, sender->job, sample, rgb) && !atomic_load(&sender->inbox->stop);
}

/* Raises *limit_bytes to the file's size. */
static bool open_stored(const char *name, RecordStream *stream, size_t *limit_bytes, Error *error)
{
    struct stat status;
    stream->file = fopen(name, "rbe");
    if (!stream->file || fstat(fileno(stream->file), &status) != 0)
        return error_set(error, ERROR_DEVICE, "cannot read %s: %s", name, strerror(errno));
    if ((size_t)status.st_size > *limit_bytes)
        *limit_bytes = (size_t)status.st_size;
    return true;
}

static bool load_job(RunRequest request, Arena *arena, Job *job, Error *error)
{
    const char *names[] = {arena_format(arena, STORED_NAME_FORMAT, STORED_GEOMETRY, request.geometry),
                           arena_format(arena, STORED_NAME_FORMAT, STORED_PLAN, request.plan)};
    RecordStream streams[COUNT_OF(names)] = {};
    size_t limit_bytes = 0;
    bool ok = open_stored(names[0], &streams[0], &limit_bytes, error) &&
              open_stored(names[1], &streams[1], &limit_bytes, error) &&
              job_read(&streams[0], &streams[1], limit_bytes, arena, job, error) &&
              ((streams[0].checksum == request.geometry && streams[1].checksum == request.plan) ||
               record_damaged(error, "a file holds another job than its name says"));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (streams[i].file)
            fclose(streams[i].file);
        if (!ok)
            unlink(names[i]);
    }
    if (!ok)
        error->kind = ERROR_DEVICE;
    return ok ||
           error_prefix(error, "the headset's copy of the job is of no use, and the next run will send it again: ");
}

static bool run_job(const Device *device, Inbox *inbox, Outbox *outbox, Error *error)
{
    Arena arena = {};
    Job job;
    Sender sender = {.job = &job, .inbox = inbox, .outbox = outbox};
    bool ok = load_job(inbox->request, &arena, &job, error) &&
              runner_run(device, &job, &(SampleSink){send_sample, &sender}, error);
    if (ok)
        outbox_send(outbox, RECORD_END, &sender.clock, sizeof sender.clock);
    arena_free(&arena);
    return ok;
}

/* Returns only on failure. */
static void serve(const char *device_name, Outbox *outbox, Error *error)
{
    static Inbox inbox;
    pthread_t listener;
    if (sem_init(&inbox.request_arrived, 0, 0) != 0 ||
        pthread_create(&listener, nullptr, listen_to_host, &inbox) != 0) {
        error_set(error, ERROR_DEVICE, "the runner cannot start a thread");
        return;
    }
    Device device;
    bool ok = device_open(&device, &(DeviceRequest){.name = device_name}, error) &&
              outbox_send(outbox, RECORD_DEVICE, &device.info, sizeof device.info);
    while (ok)
        if (sem_wait(&inbox.request_arrived) == 0)
            ok = run_job(&device, &inbox, outbox, error);
    device_close(&device);
}

int main(int argc, char **argv)
{
    /* Whatever a driver prints must stay out of the replies. */
    int link = dup(STDOUT_FILENO);
    FILE *replies = link >= 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 ? fdopen(link, "wb") : nullptr;
    if (!replies) {
        perror("passbench-runner");
        return ERROR_DEVICE;
    }
    greeting_write(replies);
    fflush(replies);

    Error error = {.kind = ERROR_DEVICE};
    Outbox *outbox = outbox_open(replies, &error);
    if (outbox) {
        serve(argc > 1 ? argv[1] : nullptr, outbox, &error);
        outbox_send(outbox, RECORD_ERROR, &error, sizeof error);
        outbox_close(outbox);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    /* Not exit(), which may wait for the lock that the listener holds on standard input. */
    _exit(ERROR_DEVICE);
}
