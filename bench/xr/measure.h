/* Jobs inside a session, where the compositor shares the GPU and sets the pace. */
#pragma once

#include "bench/runner/job.h"
#include "bench/xr/session.h"

/* What results say about the session. No pointers: it travels back from a headset. */
typedef struct {
    char runtime[sizeof((Runtime){}.name)];
    char headset[XR_MAX_SYSTEM_NAME_SIZE];
    uint32_t recommended_width, recommended_height;
    float hz; /* zero until it is known */
    uint32_t levels_asked;
} SessionFacts;

SessionFacts session_facts(const Session *session);

/* The job's own poses and display are drawn, and shown fixed to the head. A job that times nothing is not shown. */
bool xr_measure(Session *session, const Job *job, const SampleSink *sink, Error *error);
