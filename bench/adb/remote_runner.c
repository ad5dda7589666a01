#include "bench/adb/remote_runner.h"

#include "bench/adb/store.h"
#include "bench/base/files.h"
#include "bench/wire/greeting.h"
#include "bench/wire/job_file.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define STORED_RUNNER "runner"

enum { RUNNERS_KEPT = 2, GEOMETRIES_KEPT = 8, PLANS_KEPT = 16, PROGRAM_LIMIT_BYTES = 256 << 20 };
enum { STATUS_SIGNALLED = 128 };

static const double exit_patience_s = 2;

static ProcessEnd hang_up(RemoteRunner *runner, Arena *arena)
{
    runner->process.patience_s = exit_patience_s;
    return process_finish(&runner->process, arena);
}

/* Ends a runner whose replies could not be read. Where they stopped coming, why they did is the better message. */
static bool fail(RemoteRunner *runner, const char *doing, Error *error)
{
    Arena arena = {};
    bool replies_stopped = feof(runner->process.output) || ferror(runner->process.output);
    ProcessEnd end = hang_up(runner, &arena);
    int signal_number = end.timed_out || end.interrupted ? 0 : end.status - STATUS_SIGNALLED;
    if (replies_stopped && signal_number > 0 && signal_number < NSIG)
        error_set(error, ERROR_DEVICE, "the runner crashed while %s: %s; `adb logcat -d` may say more", doing,
                  strsignal(signal_number));
    else if (replies_stopped && strstr(end.complaints, "not executable"))
        error_set(error, ERROR_DEVICE, "the headset cannot execute the runner; `make android` builds it for arm64");
    else if (replies_stopped)
        adb_explain(runner->adb, doing, &end, error);
    runner->failure = *error;
    arena_free(&arena);
    return false;
}

static const char *store_program(const Adb *adb, Arena *arena, const char *path, Error *error)
{
    Bytes program;
    if (!file_read(arena, path, PROGRAM_LIMIT_BYTES, &program, error)) {
        error->kind = ERROR_DEVICE;
        error_prefix(error, "no runner for the headset; build it with `make android`: ");
        return nullptr;
    }
    StoredFile file = {STORED_RUNNER, RUNNERS_KEPT, XXH3_64bits(program.data, program.size), program.data,
                       program.size};
    return store_put(adb, &file, error) ? arena_format(arena, STORED_NAME_FORMAT, file.kind, file.checksum) : nullptr;
}

bool remote_runner_start(RemoteRunner *runner, const Adb *adb, const char *program_path, const char *device_name,
                         Error *error)
{
    *runner = (RemoteRunner){.adb = adb};
    Arena arena = {};
    const char *name = store_program(adb, &arena, program_path, error);
    /* By runner.pid the hold ends a runner that is too stuck to end itself. */
    bool started =
        name &&
        adb_shell_start(adb,
                        arena_format(&arena, "cd " ADB_FOLDER " && chmod 700 %s && echo $$ >runner.pid && exec ./%s %s",
                                     name, name, device_name ? adb_quote(&arena, device_name) : ""),
                        &runner->process, error);
    arena_free(&arena);
    if (!started)
        return false;

    runner->requests.file = runner->process.input;
    runner->replies.file = runner->process.output;
    return (greeting_check(runner->replies.file, error) &&
            replies_read_device(&runner->replies, &runner->device, error)) ||
           fail(runner, "starting the runner", error);
}

static bool store_part(const Adb *adb, StoredFile file, void (*write)(RecordStream *, const Job *), const Job *job,
                       uint64_t *checksum, Error *error)
{
    char *bytes = nullptr;
    RecordStream stream = {.file = open_memstream(&bytes, &file.size)};
    write(&stream, job);
    bool ok = stream.file && !ferror(stream.file);
    ok = (stream.file && fclose(stream.file) == 0 && ok) ||
         error_set(error, ERROR_DEVICE, "cannot pack the job: %s", strerror(errno));
    file.bytes = bytes;
    file.checksum = *checksum = stream.checksum;
    ok = ok && store_put(adb, &file, error);
    free(bytes);
    return ok;
}

bool remote_runner_run(RemoteRunner *runner, const Job *job, const SampleSink *sink, GpuClock *clock, Error *error)
{
    if (!runner->process.pid) {
        *error = runner->failure;
        return false;
    }
    RunRequest request;
    StoredFile geometry = {.kind = STORED_GEOMETRY, .kept = GEOMETRIES_KEPT};
    StoredFile plan = {.kind = STORED_PLAN, .kept = PLANS_KEPT};
    if (!store_part(runner->adb, geometry, job_write_geometry, job, &request.geometry, error) ||
        !store_part(runner->adb, plan, job_write_plan, job, &request.plan, error))
        return false;

    record_write(&runner->requests, RECORD_RUN, &request, sizeof request);
    return replies_read_samples(&runner->replies, &runner->requests, job, sink, clock, error) ||
           fail(runner, "drawing", error);
}

void remote_runner_stop(RemoteRunner *runner)
{
    Arena arena = {};
    if (runner->process.pid)
        hang_up(runner, &arena);
    arena_free(&arena);
}
