/* Installs and starts the APK, and opens a stream to it. */
#pragma once

#include "bench/adb/adb.h"
#include "bench/wire/record.h"

/* It must stay at its address until it is closed. */
typedef struct {
    const Adb *adb;
    RecordStream requests, replies;
    /* The caller's to set. A user may leave the headset idle for any time, until Ctrl-C sends the app RECORD_STOP. */
    bool waits_for_user;

    int fd;
    bool started, timed_out;
    char folder[32]; /* private; it holds this end of the forward */
} AppLink;

bool app_link_open(AppLink *link, const Adb *adb, const char *apk_path, Error *error);

/* After a read has failed: if the replies stopped coming, why they did is the better message. Always false. */
bool app_link_explain(const AppLink *link, const char *doing, Error *error);

/* Stops the app. Accepts a zeroed link, and one that failed to open. */
void app_link_close(AppLink *link);
