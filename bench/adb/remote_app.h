/* The host's side of the conversation in bench/xr/app.h. */
#pragma once

#include "bench/adb/app_link.h"
#include "bench/xr/app.h"

/* Has the app open its session. Close the link afterwards, whatever comes of it. */
bool remote_app_start(AppLink *link, const Adb *adb, const char *apk_path, const AppRequest *request,
                      DeviceInfo *device, Error *error);

/* On failure, the samples that the sink took do not count. */
bool remote_app_measure(AppLink *link, const Job *job, const SampleSink *sink, SessionFacts *facts, Error *error);

/* Hands each input to the host as it comes, so the recording never lies on the headset. Ctrl-C ends the session. */
bool remote_app_play(AppLink *link, const World *world, LiveHost host, Arena *arena, LiveSummary *summary,
                     Error *error);
