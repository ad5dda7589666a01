/* Has a headset to oneself, awake and at fixed clock levels. A shell on the headset makes the changes and undoes them
 * when its input closes, so they are undone even if this process is killed or the cable is pulled. */
#pragma once

#include "bench/adb/adb.h"

/* It must stay at its address until it is released. */
typedef struct {
    Process shell;
} Hold;

/* Makes ADB_FOLDER too. `farewell` is a shell command to run on release, such as one that stops an app; or "". */
bool hold_take(Hold *hold, const Adb *adb, const char *farewell, Error *error);

/* Only keeps any other passbench away: the headset may sleep, and its clocks are its own. */
bool hold_take_as_it_is(Hold *hold, const Adb *adb, Error *error);

/* False if the headset did not confirm that all is as it was. Accepts a zeroed hold, and one that was not taken. */
bool hold_release(Hold *hold);
