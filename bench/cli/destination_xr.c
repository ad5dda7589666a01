/* The device of this machine's OpenXR runtime, inside a session. */
#include "bench/cli/destination_kind.h"
#include "bench/cli/session_info.h"

static bool open_session(Destination *destination, Error *error)
{
    Session *session = destination->state;
    if (!session_open(session, (Platform){}, destination->settings.hz, error))
        return false;
    destination->info.device = session->runtime.device.info;
    return true;
}

static bool run_in_session(Destination *destination, const Job *job, const SampleSink *sink, Error *error)
{
    Session *session = destination->state;
    bool ok = xr_measure(session, job, sink, error);
    SessionFacts facts = session_facts(session);
    destination->info.fact_count = 0;
    session_info_add(&destination->info, &destination->arena, &facts);
    return ok;
}

static bool close_session(Destination *destination, Error *error)
{
    return session_close(destination->state, error);
}

const DestinationKind destination_xr = {sizeof(Session), open_session, run_in_session, close_session};
