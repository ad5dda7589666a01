/* The facts that results record about a headset. */
#pragma once

#include "bench/adb/logbook.h"
#include "bench/cli/destination.h"

/* Sets the serial, the preset, the facts and whether it was throttled. */
void headset_info_update(DestinationInfo *info, Arena *arena, const char *serial, const Logbook *logbook);
