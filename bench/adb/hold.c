#include "bench/adb/hold.h"

#include <string.h>

static const char *const script = (const char *)(const unsigned char[]){
#embed "bench/adb/hold.sh"
    , 0};

static const double release_patience_s = 10;

static bool start(Hold *hold, const Adb *adb, const char *purpose, const char *farewell, Error *error)
{
    Arena arena = {};
    const char *command = arena_format(&arena, "mkdir -p " ADB_FOLDER " && cd " ADB_FOLDER " || exit\nset -- %s %s\n%s",
                                       adb_quote(&arena, farewell), purpose, script);
    bool ok = adb_shell_start(adb, command, &hold->shell, error);

    char answer[16] = "";
    if (ok && (!fgets(answer, sizeof answer, hold->shell.output) || strcmp(answer, "held\n") != 0)) {
        ProcessEnd end = process_finish(&hold->shell, &arena);
        ok = strcmp(answer, "busy\n") == 0
                 ? error_set(error, ERROR_DEVICE, "another passbench is using the headset; wait for it to finish")
                 : adb_explain(adb, "preparing the headset", &end, error);
    }
    arena_free(&arena);
    return ok;
}

bool hold_take(Hold *hold, const Adb *adb, const char *farewell, Error *error)
{
    return start(hold, adb, "measure", farewell, error);
}

bool hold_take_as_it_is(Hold *hold, const Adb *adb, Error *error)
{
    return start(hold, adb, "lock", "", error);
}

bool hold_release(Hold *hold)
{
    if (!hold->shell.pid)
        return true;
    Arena arena = {};
    hold->shell.patience_s = release_patience_s;
    bool released = strcmp(process_finish(&hold->shell, &arena).output, "released\n") == 0;
    arena_free(&arena);
    return released;
}
