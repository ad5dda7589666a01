/* What any destination on a headset needs: its program, and the facts that results record about it. */
#pragma once

#include "bench/adb/logbook.h"
#include "bench/cli/destination.h"

/* The file that the environment variable names; or else `name` in android/ beside passbench, where `make android` puts
 * it, or where `make install` does. NULL if there is none. */
const char *headset_program_path(Arena *arena, const char *variable, const char *name, Error *error);

/* Sets the serial, the preset, the facts and whether it was throttled. */
void headset_info_update(DestinationInfo *info, Arena *arena, const char *serial, const Logbook *logbook);
