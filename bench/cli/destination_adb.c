/* A headset's GPU, through the runner, which is a plain program there, or through the APK and its OpenXR session. */
#include "bench/adb/hold.h"
#include "bench/adb/logbook.h"
#include "bench/adb/programs.h"
#include "bench/adb/remote_app.h"
#include "bench/adb/remote_runner.h"
#include "bench/base/interrupt.h"
#include "bench/base/text.h"
#include "bench/cli/destination_kind.h"
#include "bench/cli/headset_info.h"
#include "bench/cli/session_info.h"
#include "bench/runner/runner.h"

typedef struct {
    Adb adb;
    Hold hold;
    Logbook logbook;
    RemoteRunner runner;
    AppLink app;
    SessionFacts session;
} AdbDestination;

static bool start_program(Destination *destination, const char *program, Error *error)
{
    AdbDestination *headset = destination->state;
    const DestinationSettings *settings = &destination->settings;
    if (settings->in_xr_session)
        return remote_app_start(&headset->app, &headset->adb, program, &(AppRequest){APP_MEASURE, {.hz = settings->hz}},
                                &destination->info.device, error);
    bool ok = remote_runner_start(&headset->runner, &headset->adb, program, settings->device_name, error);
    destination->info.device = headset->runner.device;
    return ok;
}

static bool open_headset(Destination *destination, Error *error)
{
    AdbDestination *headset = destination->state;
    headset->adb = (Adb){destination->headset->serial, destination->settings.adb_patience_s};
    bool in_app = destination->settings.in_xr_session;
    const char *program = (in_app ? programs_find_apk : programs_find_runner)(&destination->arena, error);
    if (!program || !attached_is_ready(destination->headset, error))
        return false;

    interrupt_catch();
    if (!hold_take(&headset->hold, &headset->adb, in_app ? "am force-stop " APP_PACKAGE : "", error) ||
        !logbook_open(&headset->logbook, &headset->adb, &destination->arena, error) ||
        !start_program(destination, program, error))
        return false;
    headset_info_update(&destination->info, &destination->arena, headset->adb.serial, &headset->logbook);
    return true;
}

/* Ctrl-C is caught for the headset's sake, so a sink that does not heed it must be stopped here. */
typedef struct {
    const SampleSink *sink;
    bool cut_short;
} GuardedSink;

static bool take_until_interrupted(void *context, const Sample *sample, const uint8_t *rgb)
{
    GuardedSink *guard = context;
    bool interrupted = interrupt_requested();
    bool wants_more = guard->sink->take(guard->sink->context, sample, rgb);
    guard->cut_short = interrupted && wants_more;
    return wants_more && !interrupted;
}

static bool run_job(AdbDestination *headset, const Job *job, const SampleSink *sink, GpuClock *clock, Error *error)
{
    GuardedSink guard = {.sink = sink};
    SampleSink guarded = {take_until_interrupted, &guard};
    return (headset->app.adb ? remote_app_measure(&headset->app, job, &guarded, &headset->session, error)
                             : remote_runner_run(&headset->runner, job, &guarded, clock, error)) &&
           (!guard.cut_short || error_set(error, ERROR_DEVICE, "interrupted while drawing"));
}

static bool run_on_headset(Destination *destination, const Job *job, const SampleSink *sink, Error *error)
{
    AdbDestination *headset = destination->state;
    GpuClock clock = {};
    if (!job_has(job, STEP_TIME))
        return run_job(headset, job, sink, &clock, error);

    if (!destination->info.headset)
        text_print(stderr, "%s: no preset fits this model, so %ux%u may not be its eye size; see --headset\n",
                   headset->adb.serial, job->display.width, job->display.height);
    bool ok = logbook_cool_down(&headset->logbook, &headset->adb, destination->settings.cool_down_limit_s, error) &&
              run_job(headset, job, sink, &clock, error) &&
              logbook_note(&headset->logbook, &headset->adb, clock, error);
    headset_info_update(&destination->info, &destination->arena, headset->adb.serial, &headset->logbook);
    if (destination->settings.in_xr_session)
        session_info_add(&destination->info, &destination->arena, &headset->session);
    return ok;
}

static bool close_headset(Destination *destination, Error *)
{
    AdbDestination *headset = destination->state;
    remote_runner_stop(&headset->runner);
    app_link_close(&headset->app);
    if (!hold_release(&headset->hold))
        text_print(stderr,
                   "%s did not confirm that its settings are back; it restores them when it sees the link close, "
                   "or else at the next run or restart\n",
                   headset->adb.serial);
    return true;
}

const DestinationKind destination_adb = {sizeof(AdbDestination), open_headset, run_on_headset, close_headset};
