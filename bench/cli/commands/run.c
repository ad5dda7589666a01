#include "bench/base/folder.h"
#include "bench/base/interrupt.h"
#include "bench/base/text.h"
#include "bench/cli/destination.h"
#include "bench/cli/run_request.h"
#include "bench/cli/scene_options.h"
#include "bench/measure/software_driver.h"
#include "bench/report/publish.h"
#include "bench/report/side_by_side.h"
#include "bench/report/summary.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* What the visits to all destinations share. */
typedef struct {
    const Arguments *arguments;
    RunRequest request;
    const char *folder;
    char started[32];

    pthread_mutex_t lock; /* guards what follows, the arguments' arena, and standard output */
    const char **serials; /* of those among several that wrote results */
    size_t serial_count;
} Errand;

/* A headset is measured at its own eye size, unless the user chose another. */
static const RunRequest *request_for(Errand *errand, const DestinationInfo *place, Arena *arena, Error *error)
{
    if (!place->headset)
        return &errand->request;
    RunRequest *request = ARENA_NEW(arena, RunRequest, 1);
    pthread_mutex_lock(&errand->lock);
    bool ok = run_request_from(errand->arguments, place->headset, request, error);
    pthread_mutex_unlock(&errand->lock);
    return ok ? request : nullptr;
}

static void announce(Errand *errand, const Results *results, const char *serial, const char *folder)
{
    pthread_mutex_lock(&errand->lock);
    Arena *arena = errand->arguments->arena;
    Sheet sheet = sheet_on_stdout(arena);
    if (serial) {
        ARENA_APPEND(arena, errand->serials, errand->serial_count, arena_format(arena, "%s", serial));
        sheet_heading(&sheet, arena_format(arena, "Headset %s", serial));
    }
    summary_print(&sheet, results);
    printf("\nReport: %s/report.html\n%s", folder, serial ? "\n" : "");
    pthread_mutex_unlock(&errand->lock);
}

static bool measure_and_publish(Errand *errand, Destination *destination, Arena *arena, Output *output, Error *error)
{
    const DestinationInfo *place = destination_info(destination);
    const char *serial = destination_is_one_of_several(destination) ? place->serial : nullptr;
    const char *folder = serial ? folder_join(arena, errand->folder, serial) : errand->folder;
    const RunRequest *request = request_for(errand, place, arena, error);
    if (!request || !output_open(output, folder, publish_expected_bytes(request), error))
        return false;

    Run run;
    Progress progress = progress_open(serial ? arena_format(arena, "%s: ", serial) : nullptr);
    JobRunner runner = destination_job_runner(destination);
    bool ok = run_measure(arena, request, &runner, &progress, &run, error);
    progress_close(&progress);
    Results results = {&run, destination_info(destination), errand->started};
    if (!run.measurement_count || !publish_results(output, &results, error))
        return false;
    announce(errand, &results, serial, folder);
    if (!ok)
        return false;
    return !run.goldens.failure_count ||
           error_set(error, ERROR_CHECK, "%zu of %zu golden images failed; see %s/report.html",
                     run.goldens.failure_count, run.goldens.count, folder);
}

static bool visit(Destination *destination, void *errand, Error *error)
{
    Arena arena = {};
    Output output = {};
    bool ok = measure_and_publish(errand, destination, &arena, &output, error);
    output_close(&output);
    arena_free(&arena);
    return ok;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool summarise_headsets(Errand *errand, Error *error)
{
    Arena *arena = errand->arguments->arena;
    qsort(errand->serials, errand->serial_count, sizeof *errand->serials, by_text);
    SavedRun *runs = ARENA_NEW(arena, SavedRun, errand->serial_count);
    for (size_t i = 0; i < errand->serial_count; i++)
        if (!saved_read(arena, folder_join(arena, errand->folder, errand->serials[i]), &runs[i], error))
            return false;

    Sheet terminal = sheet_on_stdout(arena);
    print_headsets(&terminal, runs, errand->serials, errand->serial_count);
    DraftFile draft;
    if (!draft_open(&draft, folder_join(arena, errand->folder, "summary.md"), error))
        return false;
    print_headsets(&(Sheet){.arena = arena, .stream = draft.stream, .markdown = true}, runs, errand->serials,
                   errand->serial_count);
    return draft_commit(&draft, error);
}

static bool run(const Arguments *arguments, Error *error)
{
    Errand errand = {.arguments = arguments, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!run_request_from(arguments, nullptr, &errand.request, error))
        return false;
    run_request_print_notes(&errand.request);
    time_t now = time(nullptr);
    strftime(errand.started, sizeof errand.started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){}));

    software_driver_prepare();
    interrupt_catch();
    const char *named = argument_text(arguments, "out");
    errand.folder = named ? named : output_claim_folder(arguments->arena, errand.request.scenes[0].name, error);
    if (!errand.folder)
        return false;
    bool ok = destinations_visit(arguments, visit, &errand, error);
    if (errand.serial_count)
        ok = summarise_headsets(&errand, ok ? error : &(Error){}) && ok;
    if (!named)
        rmdir(errand.folder); /* which fails unless nothing was written */

    /* Ctrl-C is how a user says "enough". A run that a supervisor ended must not look like one that passed. */
    if (interrupt_is_termination()) {
        if (!ok)
            text_print(stderr, "passbench: %s\n", error->message);
        interrupt_end_process();
    }
    return ok;
}

const Command command_run = {
    .name = "run",
    .operands = "SCENE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Measure techniques against each other, judge their pictures and write a report",
    .options = {run_options, scene_options, destination_options, session_options},
    .examples = "passbench run harbour --scale 0.25 --seconds 20\n"
                "passbench run harbour --telescope texture,portal --sweep msaa=1,4 --out out\n"
                "passbench run harbour --telescope stencil,stencil --seconds 6 --timing-only\n",
    .run = run,
};
