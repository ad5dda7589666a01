/* The headsets that adb knows of, and the choice among them. */
#pragma once

#include "bench/adb/conditions.h"

typedef struct {
    const char *serial;
    const char *state; /* in adb's words: "device" when it is ready */
} Attached;

typedef struct {
    Attached *headsets;
    size_t count;
} AttachedList;

/* Starts adb's server if none runs. Fails if there is no headset. */
bool attached_list(Arena *arena, double patience_s, AttachedList *list, Error *error);

/* From what `adb devices` prints. */
AttachedList attached_parse(Arena *arena, const char *text);

/* What `--adb CHOICE` means: a serial, "all", or "" for the only one, or that of ANDROID_SERIAL. A headset on both
 * cable and Wi-Fi counts once. Those chosen may not be ready. */
bool attached_choose(Arena *arena, double patience_s, const char *choice, AttachedList *chosen, Error *error);

/* Otherwise says what the user must do. */
bool attached_is_ready(const Attached *headset, Error *error);
