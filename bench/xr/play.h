/* A live session in a headset. */
#pragma once

#include "bench/live/live.h"
#include "bench/xr/session.h"

/* Runs until the user, the runtime or the host ends it. The summary is filled in on failure too. */
bool xr_play(Session *session, const World *world, const LiveSettings *settings, LiveHost host, Arena *arena,
             LiveSummary *summary, Error *error);
