/* Where this machine keeps the programs that go to a headset: at the path that PASSBENCH_RUNNER or PASSBENCH_APK gives,
 * or else where `make` or `make install` puts them. nullptr if there is none. */
#pragma once

#include "bench/base/arena.h"
#include "passes/error.h"

const char *programs_find_runner(Arena *arena, Error *error);
const char *programs_find_apk(Arena *arena, Error *error);
