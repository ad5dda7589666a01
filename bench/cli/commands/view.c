#include "bench/cli/scene_options.h"
#include "bench/window/viewer.h"

enum { LEAST_SIDE = 64, MOST_SIDE = 16384, USUAL_WIDTH = 1280, USUAL_HEIGHT = 720 };

static const Option options[] = {
    {"record", "FILE.csv", "write head and hands to a trace, for run and render to replay", false},
    {"play", nullptr, "play the scene's trace, with pause and step; --trace plays another", false},
    {"width", "PIXELS", "of the window when it opens (default 1280); --scale draws fewer and stretches them", false},
    {"height", "PIXELS", "likewise (default 720)", false},
    {"device", "TEXT", "part of a Vulkan device's or driver's name, such as lavapipe or swiftshader", false},
    {0},
};

static bool options_from(const Arguments *arguments, ViewerOptions *chosen, Error *error)
{
    double width = USUAL_WIDTH;
    double height = USUAL_HEIGHT;
    if (!argument_number(arguments, "width", LEAST_SIDE, MOST_SIDE, &width, error) ||
        !argument_number(arguments, "height", LEAST_SIDE, MOST_SIDE, &height, error))
        return false;
    *chosen = (ViewerOptions){.size = {(uint32_t)width, (uint32_t)height},
                              .device_name = argument_text(arguments, "device"),
                              .plays_trace = argument_text(arguments, "play") || argument_text(arguments, "trace")};
    return !(chosen->plays_trace && argument_text(arguments, "record")) ||
           error_set(error, ERROR_INPUT,
                     "--record: there is nothing to record while a trace plays; leave out one or the other");
}

static bool run(const Arguments *arguments, Error *error)
{
    ViewerOptions chosen;
    Scene scene;
    Techniques techniques;
    Terminal terminal;
    if (!options_from(arguments, &chosen, error) || !scene_from(arguments, &scene, error) ||
        !techniques_from(arguments, &scene, &techniques, error) ||
        !terminal_open(&terminal, &scene, techniques, argument_text(arguments, "record"), error))
        return false;
    LiveSummary summary;
    bool ok = window_play(&terminal, chosen, arguments->arena, &summary, error);
    return terminal_close(&terminal, &summary, ok, error);
}

const Command command_view = {
    .name = "view",
    .operands = "SCENE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Walk through a scene in a window, or play a trace there",
    .options = {options, technique_options, scene_options},
    .examples = "passbench view harbour --record walk.csv\n"
                "passbench view harbour --trace walk.csv --scale 0.5\n",
    .run = run,
};
