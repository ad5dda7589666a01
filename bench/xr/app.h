/* The APK's work, and its conversation with the host, which `adb forward` carries to a local socket. Nothing here is
 * particular to Android, so it builds and is tested on any Linux.
 *
 *     app:  the greeting
 *     host: RECORD_DATA, an AppRequest
 *     app:  RECORD_DEVICE, once it has a session
 *     host: RECORD_RUN and a job, geometry first; RECORD_STOP at any time after
 *     app, to measure: samples as in bench/wire/replies.h; RECORD_DATA, the SessionFacts. Then the next job may come
 *     app, to play:    any RECORD_INPUT and RECORD_NEWS; RECORD_DATA, the LiveTotals; RECORD_DATA, the rows; RECORD_END
 */
#pragma once

#include "bench/live/live.h"
#include "bench/xr/measure.h"

#include <stdatomic.h>

#define APP_PACKAGE "org.passbench.vr"
#define APP_SOCKET "passbench-vr" /* in the abstract namespace */

typedef enum { APP_MEASURE, APP_PLAY } AppMode;

typedef struct {
    AppMode mode;
    LiveSettings settings; /* to measure, only the refresh rate counts */
} AppRequest;

/* Waits for one host and serves it, until it hangs up or another thread sets `closing`. */
bool app_serve(Platform platform, const atomic_bool *closing, Error *error);
