#include "bench/cli/command.h"
#include "bench/image/flip.h"
#include "bench/image/parallel.h"

typedef struct {
    const char *path;
    Arena arena;
    Image image;
    bool ok;
    Error error;
} Input;

static void read_input(void *context, size_t index, size_t)
{
    Input *input = (Input *)context + index;
    input->ok = image_read(&input->arena, input->path, &input->image, &input->error);
}

static bool read_inputs(Input inputs[2], Error *error)
{
    parallel_for(2, read_input, inputs);
    if (!inputs[0].ok || !inputs[1].ok) {
        *error = inputs[inputs[0].ok ? 1 : 0].error;
        return false;
    }
    Image a = inputs[0].image;
    Image b = inputs[1].image;
    if (a.width != b.width || a.height != b.height)
        return error_set(error, ERROR_INPUT, "the pictures differ in size: %s is %ux%u and %s is %ux%u", inputs[0].path,
                         a.width, a.height, inputs[1].path, b.width, b.height);
    return true;
}

static bool compare(const Arguments *arguments, Input inputs[2], Viewing viewing, FlipScore *score, Error *error)
{
    const char *heat_path = argument_text(arguments, "out");
    if (inputs[0].image.width % viewing.view_count)
        return error_set(error, ERROR_INPUT, "--stereo: %s is %u pixels wide, which two eyes cannot share equally",
                         inputs[0].path, inputs[0].image.width);
    if (!heat_path) {
        *score = flip_score(inputs[0].image, inputs[1].image, viewing);
        return true;
    }
    if (file_is_same(heat_path, inputs[0].path) || file_is_same(heat_path, inputs[1].path))
        return error_set(error, ERROR_INPUT, "%s: --out would replace one of the pictures; choose another name",
                         heat_path);
    ErrorMap map = flip_map(arguments->arena, inputs[0].image, inputs[1].image, viewing);
    *score = map.score;
    for (size_t i = 0; i < 2; i++)
        arena_free(&inputs[i].arena);
    Bytes png = flip_heat_png(arguments->arena, map);
    return file_write(heat_path, png.data, png.size, error);
}

static bool run(const Arguments *arguments, Error *error)
{
    Viewing viewing = {FLIP_MONITOR_PPD, argument_text(arguments, "stereo") ? 2 : 1};
    Input inputs[2] = {{.path = arguments->operands[0]}, {.path = arguments->operands[1]}};
    FlipScore score;
    bool ok = argument_number(arguments, "ppd", 0.01, FLIP_PPD_LIMIT, &viewing.pixels_per_degree, error) &&
              read_inputs(inputs, error) && compare(arguments, inputs, viewing, &score, error);
    for (size_t i = 0; i < 2; i++)
        arena_free(&inputs[i].arena);

    if (ok && argument_text(arguments, "json"))
        printf("{\"mean\": %.6g, \"max\": %.6g}\n", score.mean, score.max);
    else if (ok)
        printf("FLIP mean %.6f, max %.6f, at %.4g pixels per degree\n", score.mean, score.max,
               viewing.pixels_per_degree);
    return ok;
}

static const Option options[] = {
    {.name = "ppd", .value = "N", .help = "pixels per degree; the default, 67, is a 4K monitor at arm's length"},
    {.name = "stereo", .help = "the pictures hold two eyes side by side: judge each apart"},
    {.name = "json", .help = "print {\"mean\": .., \"max\": ..}"},
    {.name = "out", .value = "HEAT.png", .help = "write a heat map of the error"},
    {0},
};

const Command command_diff = {
    .name = "diff",
    .operands = "A.png B.png",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Say how visibly two pictures differ, from 0 to 1, by FLIP",
    .options = {options},
    .examples = "passbench diff before.png after.png --out heat.png\n"
                "passbench diff texture.png portal.png --stereo --ppd 13.2 --json\n",
    .run = run,
};
