#include "bench/adb/programs.h"

#include "bench/base/folder.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static const char *find(Arena *arena, const char *variable, const char *name, const char *goal, Error *error)
{
    const char *named = getenv(variable);
    if (named && *named)
        return named;

    char own_path[PATH_MAX];
    const char *folder = realpath("/proc/self/exe", own_path) ? path_folder(arena, own_path) : ".";
    const char *built = arena_format(arena, "%s/android/%s", folder, name);
    const char *installed = arena_format(arena, "%s/../share/passbench/android/%s", folder, name);
    if (access(built, R_OK) == 0)
        return built;
    if (access(installed, R_OK) == 0)
        return installed;
    error_set(error, ERROR_DEVICE, "%s is missing; build it with `make %s`, or name it in %s", built, goal, variable);
    return nullptr;
}

const char *programs_find_runner(Arena *arena, Error *error)
{
    return find(arena, "PASSBENCH_RUNNER", "passbench-runner", "android", error);
}

const char *programs_find_apk(Arena *arena, Error *error)
{
    return find(arena, "PASSBENCH_APK", "passbench.apk", "apk", error);
}
