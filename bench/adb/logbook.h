/* What a headset went through while it was measured, and the wait for a hot one. */
#pragma once

#include "bench/adb/conditions.h"
#include "bench/wire/replies.h"

typedef struct {
    Arena *arena;
    Conditions first, latest;
    int worst_thermal_status; /* just before or after measuring */
    GpuClock clock;
    double cooled_s;
    bool throttled;
} Logbook;

bool logbook_open(Logbook *logbook, const Adb *adb, Arena *arena, Error *error);

/* Before measuring. A headset that is still hot after `limit_s` is no failure, but counts as throttled. */
bool logbook_cool_down(Logbook *logbook, const Adb *adb, double limit_s, Error *error);

/* After measuring. */
bool logbook_note(Logbook *logbook, const Adb *adb, GpuClock clock, Error *error);
