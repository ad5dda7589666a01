/* The host's side of a live session: its settings from a scene, its recording, its news and its summary. */
#pragma once

#include "bench/live/live.h"
#include "bench/scene/scene.h"
#include "bench/trace/writer.h"

/* It must stay at its address. */
typedef struct {
    const Scene *scene;
    const char *record_path; /* or nullptr */
    TraceWriter writer;
    LiveSettings settings;
    LiveHost host;
} Terminal;

/* From now on Ctrl-C asks the session to stop. */
bool terminal_open(Terminal *terminal, const Scene *scene, Techniques techniques, const char *record_path,
                   Error *error);

/* Prints the summary and keeps the recording, even if the session was not `ok`. Its error is the one that stays. */
bool terminal_close(Terminal *terminal, const LiveSummary *summary, bool ok, Error *error);
