#include "bench/cli/scene_options.h"
#include "bench/live/terminal.h"
#include "bench/xr/play.h"

static const Option options[] = {
    {"record", "FILE.csv", "write head and hands to a trace, for run and render to replay", false},
    {0},
};

static bool play_here(Terminal *terminal, Arena *arena, LiveSummary *summary, Error *error)
{
    Session session;
    bool ok = session_open(&session, (Platform){0}, terminal->settings.hz, error) &&
              xr_play(&session, &terminal->scene->world, &terminal->settings, terminal->host, arena, summary, error);
    return session_close(&session, ok ? error : &(Error){0}) && ok;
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
    LiveSummary summary = {0};
    bool ok = play_here(&terminal, arguments->arena, &summary, error);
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
