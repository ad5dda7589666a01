#include "tests/golden/faults.h"

#include "bench/image/image.h"
#include "passes/world/draw.h"

#include <string.h>

static Fault planted;

/* The linker chooses these names. */
// NOLINTBEGIN(bugprone-reserved-identifier)
void __real_draw_world(Frame *frame, const View *view);
void __real_lens_aim(Lens *lens, const Telescope *telescope, const TelescopeState *state, const View *world_view);
const ViewmodelTechnique *__real_viewmodel_technique(uint32_t technique);

void __wrap_draw_world(Frame *frame, const View *view)
{
    View changed = *view;
    if (planted == FAULT_NO_STENCIL_TEST)
        changed.stencil = frame->world_view.stencil;
    __real_draw_world(frame, &changed);
}

/* The picture in the lens moves, and the tube stays, which is the harder of the two to see. */
void __wrap_lens_aim(Lens *lens, const Telescope *telescope, const TelescopeState *state, const View *world_view)
{
    __real_lens_aim(lens, telescope, state, world_view);
    for (uint32_t eye = 0; planted == FAULT_LENS_SHIFTED && eye < world_view->camera_count; eye++) {
        FieldOfView *fov = &lens->view.cameras[eye].fov;
        float two_pixels = 2 * (fov->left + fov->right) / (float)world_view->viewport.right;
        fov->left += two_pixels;
        fov->right -= two_pixels;
        lens->eyes[eye].offset.x -= two_pixels;
    }
}

static void leave_in_the_world(Frame *)
{
}

const ViewmodelTechnique *__wrap_viewmodel_technique(uint32_t technique)
{
    static const ViewmodelTechnique in_the_world = {.place = leave_in_the_world};
    const ViewmodelTechnique *real = __real_viewmodel_technique(technique);
    return planted == FAULT_VIEWMODEL_IN_WALL && real->info.is_default ? &in_the_world : real;
}
// NOLINTEND(bugprone-reserved-identifier)

static Job changed_job(Arena *arena, Job job)
{
    World *world = &job.world;
    if (planted == FAULT_FOG_FACTOR_IGNORED)
        world->telescope.fog_factor = 1;

    Object *objects = ARENA_NEW(arena, Object, world->object_count);
    for (size_t i = 0; i < world->object_count; i++) {
        objects[i] = world->objects[i];
        objects[i].casts_shadow &= !(planted == FAULT_NO_VIEWMODEL_SHADOW && objects[i].first_person);
    }
    world->objects = objects;

    FrameState *states = ARENA_NEW(arena, FrameState, job.state_count);
    for (size_t i = 0; i < job.state_count; i++) {
        states[i] = job.states[i];
        states[i].telescope.zoom *= planted == FAULT_MORE_ZOOM ? 1.02f : 1;
        /* Each keeps its own frustum, so only the parallax is wrong. */
        for (int eye = 0; planted == FAULT_EYES_SWAPPED && eye < EYE_COUNT; eye++)
            states[i].eyes[eye].pose = job.states[i].eyes[EYE_COUNT - 1 - eye].pose;
    }
    job.states = states;
    return job;
}

typedef struct {
    const Job *job;
    const SampleSink *sink;
} Relay;

/* A plus sign of five pixels at half their brightness, a little off the centre of the right eye's lens. */
static void add_speck(Image image, const FrameState *state, Display display)
{
    const Eye *eye = &state->eyes[display.view_count - 1];
    vec3s lens = pose_point(pose_inverse(eye->pose), state->telescope.eyepiece.position);
    Rect screen = {0, 0, (int32_t)display.width, (int32_t)display.height};
    vec2s centre = fov_pixel(eye->fov, screen, (vec2s){{lens.x / -lens.z, lens.y / -lens.z}});
    if (!(lens.z < 0 && centre.x > 8 && centre.y > 8 && centre.x < (float)screen.right &&
          centre.y < (float)screen.bottom))
        return;
    static const int offsets[][2] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        uint8_t *pixel = image_pixel(image, image.width - display.width + (uint32_t)centre.x - 5 + offsets[i][0],
                                     (uint32_t)centre.y - 5 + offsets[i][1]);
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] /= 2;
    }
}

static bool take_with_speck(void *context, const Sample *sample, const uint8_t *rgb)
{
    const Relay *relay = context;
    Display display = relay->job->display;
    Arena arena = {};
    Image image = image_copy(&arena, display.width * display.view_count, display.height, rgb);
    add_speck(image, &relay->job->states[relay->job->steps[sample->step].state], display);
    bool more = relay->sink->take(relay->sink->context, sample, image.rgb);
    arena_free(&arena);
    return more;
}

bool run_with_fault(Fault fault, const Device *device, const Job *job, const SampleSink *sink, Error *error)
{
    planted = fault;
    Arena arena = {};
    Job changed = changed_job(&arena, *job);
    SampleSink speckled = {take_with_speck, &(Relay){job, sink}};
    bool ok = runner_run(device, &changed, fault == FAULT_SPECK ? &speckled : sink, error);
    arena_free(&arena);
    return ok;
}
