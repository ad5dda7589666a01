#include "bench/adb/hold.h"
#include "bench/adb/programs.h"
#include "bench/adb/remote_app.h"
#include "bench/cli/destination_kind.h"
#include "bench/cli/scene_options.h"
#include "bench/live/terminal.h"
#include "bench/xr/play.h"

#include <string.h>

static const Option options[] = {
    {"record", "FILE.csv", "write head and hands to a trace, for run and render to replay", false},
    {"adb", "[SERIAL]", "install the APK on the attached headset, or on that one, and play there", false},
    {"adb-timeout", "SECONDS", "how long the headset may take to start it (default 60)", false},
    {0},
};

static bool play_here(Terminal *terminal, Arena *arena, LiveSummary *summary, Error *error)
{
    Session session;
    bool ok = session_open(&session, (Platform){}, terminal->settings.hz, error) &&
              xr_play(&session, &terminal->scene->world, &terminal->settings, terminal->host, arena, summary, error);
    return session_close(&session, ok ? error : &(Error){}) && ok;
}

/* The headset is not held awake, which would place the user while it still lay on the desk. */
static bool play_on_headset(const Arguments *arguments, Terminal *terminal, LiveSummary *summary, Error *error)
{
    Arena *arena = arguments->arena;
    const char *choice = argument_text(arguments, "adb");
    if (strcmp(choice, "all") == 0)
        return error_set(error, ERROR_INPUT, "--adb all: vr plays on one headset; name its serial");
    DestinationSettings settings;
    AttachedList list;
    const char *apk = programs_find_apk(arena, error);
    if (!apk || !destination_settings_from(arguments, &settings, error) ||
        !attached_choose(arena, settings.adb_patience_s, choice, &list, error))
        return false;

    Adb adb = {.serial = list.headsets[0].serial, .patience_s = settings.adb_patience_s};
    Hold hold = {};
    AppLink link = {};
    bool ok = attached_is_ready(&list.headsets[0], error) && hold_take_as_it_is(&hold, &adb, error) &&
              remote_app_start(&link, &adb, apk, &(AppRequest){APP_PLAY, terminal->settings}, &(DeviceInfo){}, error) &&
              remote_app_play(&link, &terminal->scene->world, terminal->host, arena, summary, error);
    app_link_close(&link);
    hold_release(&hold);
    return ok || error_prefix(error, "%s: ", adb.serial);
}

static bool run(const Arguments *arguments, Error *error)
{
    if (argument_text(arguments, "trace"))
        return error_set(error, ERROR_INPUT, "--trace: vr follows your own head; `passbench view` plays a trace");
    Scene scene;
    Techniques techniques;
    Terminal terminal;
    if (!scene_from(arguments, &scene, error) || !techniques_from(arguments, &scene, &techniques, error) ||
        !terminal_open(&terminal, &scene, techniques, argument_text(arguments, "record"), error))
        return false;
    LiveSummary summary = {};
    bool ok = argument_text(arguments, "adb") ? play_on_headset(arguments, &terminal, &summary, error)
                                              : play_here(&terminal, arguments->arena, &summary, error);
    return terminal_close(&terminal, &summary, ok, error);
}

const Command command_vr = {
    .name = "vr",
    .operands = "SCENE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Stand in a scene in a headset, and try the techniques by hand",
    .options = {options, technique_options, scene_options},
    .examples = "passbench vr harbour\n"
                "passbench vr harbour --adb --record mine.csv\n",
    .run = run,
};
