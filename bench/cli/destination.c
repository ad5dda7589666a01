#include "bench/base/text.h"
#include "bench/cli/destination_kind.h"

#include <pthread.h>
#include <string.h>

enum { DAY_S = 86400, USUAL_HZ = 72, MOST_HZ = 1000 };

const Option destination_options[] = {
    {"device", "TEXT", "part of a Vulkan device's or driver's name, such as lavapipe or swiftshader", false},
    {"adb", "[SERIAL|all]", "draw on the attached headset, on that one, or on all of them at once", false},
    {"adb-timeout", "SECONDS", "how long a headset may stay silent before it counts as hung (default 60)", false},
    {"cool-down", "SECONDS", "the longest wait for a hot headset before measuring anyway (default 600)", false},
    {0},
};

const Option session_options[] = {
    {"xr", nullptr, "measure inside an OpenXR session, beside the compositor; with --adb, in the APK", false},
    {"hz", "N", "the refresh rate for that session to ask for (default 72)", false},
    {0},
};

typedef struct {
    Destination destination;
    DestinationWork *work;
    void *context;
    pthread_t thread;
    bool started, ok;
    Error error;
} Visit;

static bool session_settings_from(const Arguments *arguments, DestinationSettings *settings, Error *error)
{
    double hz = USUAL_HZ;
    settings->in_xr_session = argument_text(arguments, "xr");
    if (!settings->in_xr_session)
        return !argument_text(arguments, "hz") || error_set(error, ERROR_INPUT, "--hz: it applies only with --xr");
    if (settings->device_name)
        return error_set(error, ERROR_INPUT, "--device: with --xr, the runtime chooses the device");
    if (!argument_number(arguments, "hz", 1, MOST_HZ, &hz, error))
        return false;
    settings->hz = (float)hz;
    fputs("Do not wear the headset: the picture jumps between poses and techniques, and flickers.\n", stderr);
    return true;
}

bool destination_settings_from(const Arguments *arguments, DestinationSettings *settings, Error *error)
{
    *settings =
        (DestinationSettings){argument_text(arguments, "device"), .adb_patience_s = 60, .cool_down_limit_s = 600};
    return argument_number(arguments, "adb-timeout", 1, DAY_S, &settings->adb_patience_s, error) &&
           argument_number(arguments, "cool-down", 0, DAY_S, &settings->cool_down_limit_s, error) &&
           session_settings_from(arguments, settings, error);
}

static void *pay_visit(void *context)
{
    Visit *visit = context;
    Destination *destination = &visit->destination;
    destination->state = arena_allocate(&destination->arena, 1, destination->kind->state_size);
    visit->ok =
        destination->kind->open(destination, &visit->error) && visit->work(destination, visit->context, &visit->error);
    visit->ok = destination->kind->close(destination, visit->ok ? &visit->error : &(Error){}) && visit->ok;
    if (!visit->ok && destination->headset)
        error_prefix(&visit->error, "%s: ", destination->headset->serial);
    /* The others may go on for minutes. */
    if (!visit->ok && destination->one_of_several)
        text_print(stderr, "passbench: %s\n", visit->error.message);
    arena_free(&destination->arena);
    return nullptr;
}

/* Fails with the gravest kind of error that any visit had. */
static bool visit_all(const Visit *pattern, const AttachedList *list, Arena *arena, Error *error)
{
    Visit *visits = ARENA_NEW(arena, Visit, list->count);
    for (size_t i = 0; i < list->count; i++) {
        visits[i] = *pattern;
        visits[i].destination.headset = &list->headsets[i];
        visits[i].destination.one_of_several = true;
        visits[i].started = pthread_create(&visits[i].thread, nullptr, pay_visit, &visits[i]) == 0;
        if (!visits[i].started)
            pay_visit(&visits[i]);
    }
    size_t failure_count = 0;
    ErrorKind gravest = ERROR_CHECK;
    for (size_t i = 0; i < list->count; i++) {
        if (visits[i].started)
            pthread_join(visits[i].thread, nullptr);
        failure_count += !visits[i].ok;
        if (!visits[i].ok && visits[i].error.kind > gravest)
            gravest = visits[i].error.kind;
    }
    return !failure_count || error_set(error, gravest, "%zu of %zu headsets failed", failure_count, list->count);
}

static bool visit_one(Visit *visit, Error *error)
{
    pay_visit(visit);
    if (!visit->ok)
        *error = visit->error;
    return visit->ok;
}

bool destinations_visit(const Arguments *arguments, DestinationWork *work, void *context, Error *error)
{
    const char *choice = argument_text(arguments, "adb");
    Visit visit = {{.kind = choice ? &destination_adb : &destination_local}, .work = work, .context = context};
    if (!destination_settings_from(arguments, &visit.destination.settings, error))
        return false;
    if (!choice && visit.destination.settings.in_xr_session)
        visit.destination.kind = &destination_xr;
    if (!choice)
        return visit_one(&visit, error);

    AttachedList list;
    if (!attached_choose(arguments->arena, visit.destination.settings.adb_patience_s, choice, &list, error))
        return false;
    if (strcmp(choice, "all") == 0)
        return visit_all(&visit, &list, arguments->arena, error);
    visit.destination.headset = &list.headsets[0];
    return visit_one(&visit, error);
}

const DestinationInfo *destination_info(const Destination *destination)
{
    return &destination->info;
}

bool destination_is_one_of_several(const Destination *destination)
{
    return destination->one_of_several;
}

bool destination_run(Destination *destination, const Job *job, const SampleSink *sink, Error *error)
{
    return destination->kind->run(destination, job, sink, error);
}

static bool run_job(void *destination, const Job *job, const SampleSink *sink, Error *error)
{
    return destination_run(destination, job, sink, error);
}

JobRunner destination_job_runner(Destination *destination)
{
    return (JobRunner){&destination_info(destination)->device, run_job, destination};
}
