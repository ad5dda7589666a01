#include "bench/cli/destination.h"
#include "bench/cli/scene_options.h"
#include "bench/image/image.h"

#include <string.h>

static const Option options[] = {
    {"time", "SECONDS", "the moment of the trace to draw (default 0)", false},
    {"out", "FILE.png", "where to write the picture; with --adb all, each headset's serial goes before .png", false},
    {0},
};

typedef struct {
    Job job;
    const char *path;
} Request;

static bool keep_picture(void *context, const Sample *, const uint8_t *rgb)
{
    Image *image = context;
    memcpy(image->rgb, rgb, 3 * (size_t)image->width * image->height);
    return true;
}

static bool render_on(Destination *destination, void *context, Error *error)
{
    const Request *request = context;
    Arena arena = {};
    Image image = {request->job.display.width * request->job.display.view_count, request->job.display.height, nullptr};
    image.rgb = arena_allocate(&arena, (size_t)image.width * image.height, 3);

    const char *path = request->path;
    if (destination_is_one_of_several(destination)) {
        size_t stem = strlen(path);
        stem -= stem > 4 && strcasecmp(path + stem - 4, ".png") == 0 ? 4 : 0;
        path = arena_format(&arena, "%.*s-%s.png", (int)stem, path, destination_info(destination)->serial);
    }
    bool ok = destination_run(destination, &request->job, &(SampleSink){keep_picture, &image}, error) &&
              image_write(path, image, error);
    if (ok)
        printf("Wrote %s (%ux%u)\n", path, image.width, image.height);
    arena_free(&arena);
    return ok;
}

static bool run(const Arguments *arguments, Error *error)
{
    Scene scene;
    Step step = {.kind = STEP_PICTURE};
    double time_s = 0;
    const char *path = argument_required(arguments, "out", error);
    if (!path || !argument_number(arguments, "time", 0, 86400, &time_s, error) ||
        !scene_from(arguments, &scene, error) || !techniques_from(arguments, &scene, &step.techniques, error))
        return false;

    FrameState state = scene_frame_at(&scene, time_s);
    Request request = {{scene.world, scene.display, &state, 1, &step, 1}, path};
    return destinations_visit(arguments, render_on, &request, error);
}

const Command command_render = {
    .name = "render",
    .operands = "SCENE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw one frame, the left eye beside the right",
    .options = {options, technique_options, scene_options, destination_options},
    .examples = "passbench render harbour --time 4 --scale 0.5 --out harbour.png\n"
                "passbench render scope --telescope texture --set telescope.texture_size=256 --out scope.png\n",
    .run = run,
};
