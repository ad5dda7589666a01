#include "tests/render/studio.h"

#include "bench/cli/drivers.h"
#include "bench/runner/runner.h"
#include "tests/support/scratch.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static Arena arena;

/* scripts/test runs this suite in both builds. SwiftShader is far too slow with ASan's allocator. */
#ifdef __SANITIZE_ADDRESS__
#define DRIVER "lavapipe"
#else
#define DRIVER "swiftshader"
#endif

struct criterion_test_params studio_setups(void)
{
    static Setup setups[] = {{DRIVER, 1}, {DRIVER, 4}};
    const char *named = getenv("PASSBENCH_TEST_DEVICE");
    for (int i = 0; named && i < 2; i++)
        snprintf(setups[i].driver, sizeof setups[i].driver, "%s", named);
    return cr_make_param_array(Setup, setups, COUNT_OF(setups));
}

const Device *studio_device(const Setup *setup)
{
    static Device device;
    Error error;
    setenv("PASSBENCH_VALIDATE", "1", 1);
    drivers_add_swiftshader();
    const char *named = getenv("PASSBENCH_TEST_DEVICE");
    if (!device.gpu.device)
        cr_assert(device_open(&device, &(DeviceRequest){.name = named ? named : setup->driver}, &error), "%s",
                  error.message);
    return &device;
}

Scene *studio_scene(const Setup *setup, const char *keys, ...)
{
    char body[8192];
    va_list arguments;
    va_start(arguments, keys);
    vsnprintf(body, sizeof body, keys, arguments);
    va_end(arguments);
    char *text = arena_format(&arena, "{'version': 1, 'msaa': %u, %s%s}", setup->msaa,
                              strstr(body, "'background'") ? "" : "'background': '#000000', ", body);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';

    Error error;
    Scene *scene = ARENA_NEW(&arena, Scene, 1);
    cr_assert(scene_load(&arena, scratch_file("scene.json", text), &(SceneOverrides){.scale = 0.2}, scene, &error),
              "%s", error.message);
    return scene;
}

Pose posed(float x, float y, float z, float yaw, float pitch, float roll)
{
    versors tilted = glms_quat_mul(glms_quat(glm_rad(pitch), 1, 0, 0), glms_quat(glm_rad(roll), 0, 0, 1));
    return (Pose){glms_quat_mul(glms_quat(glm_rad(yaw), 0, 1, 0), tilted), {{x, y, z}}};
}

FrameState state_of(const Scene *scene, Pose head, Pose eyepiece)
{
    FrameState state = {.telescope = {eyepiece, pose_forward(eyepiece), scene->world.telescope.length_m, 1, true}};
    headset_eyes(&scene->headset, head, state.eyes);
    for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++)
        state.anchors[anchor] = head;
    return state;
}

typedef struct {
    const Setup *setup;
    const Scene *scene;
    const Job *job;
    Takes all;
} Session;

static bool keep_takes(void *context, const Sample *sample, const uint8_t *rgb)
{
    Session *session = context;
    const Step *step = &session->job->steps[sample->step];
    Display display = session->scene->display;
    size_t size = 3 * (size_t)display.width * display.height * display.view_count;
    const uint8_t *kept = memcpy(arena_allocate(&arena, size, 1), rgb, size);
    cr_expect_eq(sample->stats.late_pipelines, 0);

    for (uint32_t eye = 0; eye < display.view_count; eye++) {
        const char *label = arena_format(
            &arena, "%s, %ux MSAA, state %u, %s with %s, %s eye", session->setup->driver, display.msaa, step->state,
            technique_info(FEATURE_TELESCOPE, step->techniques.of[FEATURE_TELESCOPE])->name,
            technique_info(FEATURE_VIEWMODEL, step->techniques.of[FEATURE_VIEWMODEL])->name, eye ? "right" : "left");
        ARENA_APPEND(&arena, session->all.takes, session->all.count,
                     (Take){session->scene, &session->job->states[step->state], step->state, (int)eye, step->techniques,
                            sample->stats, kept + 3 * (size_t)eye * display.width, label});
    }
    return true;
}

Takes shoot(const Setup *setup, const Scene *scene, const FrameState *states, size_t state_count)
{
    return shoot_with(setup, scene, states, state_count, nullptr);
}

Takes shoot_with(const Setup *setup, const Scene *scene, const FrameState *states, size_t state_count,
                 const char *telescope)
{
    uint32_t counts[FEATURE_COUNT];
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        counts[feature] = world_has_feature(&scene->world, feature) ? technique_count(feature) : 1;
    Step *steps = nullptr;
    size_t step_count = 0;
    for (uint32_t i = 0; i < state_count * counts[0] * counts[1]; i++)
        if (!telescope || strcmp(technique_info(FEATURE_TELESCOPE, i % counts[0])->name, telescope) == 0)
            ARENA_APPEND(&arena, steps, step_count,
                         (Step){STEP_PICTURE, i / counts[0] / counts[1], {{i % counts[0], i / counts[0] % counts[1]}}});

    Job job = {scene->world, scene->display, states, state_count, steps, step_count};
    Session session = {.setup = setup, .scene = scene, .job = &job};
    Error error;
    cr_assert(runner_run(studio_device(setup), &job, &(SampleSink){keep_takes, &session}, &error), "%s", error.message);
    cr_assert_eq(session.all.count, step_count * scene->display.view_count);
    return session.all;
}

bool uses(const Take *take, Feature feature, const char *technique)
{
    return strcmp(technique_info(feature, take->techniques.of[feature])->name, technique) == 0;
}

const Take *with_technique(Takes all, const Take *take, Feature feature, const char *technique)
{
    Feature kept = feature == FEATURE_TELESCOPE ? FEATURE_VIEWMODEL : FEATURE_TELESCOPE;
    EACH_TAKE (other, all)
        if (other->state_index == take->state_index && other->eye == take->eye && uses(other, feature, technique) &&
            other->techniques.of[kept] == take->techniques.of[kept])
            return other;
    cr_assert_fail("no take with %s", technique);
    return take;
}

uint32_t color_at(const Take *take, int x, int y)
{
    Display display = take->scene->display;
    const uint8_t *pixel = take->rgb + 3 * ((size_t)y * display.width * display.view_count + x);
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

uint32_t color_at_pixel(const Take *take, vec2s pixel)
{
    Display display = take->scene->display;
    cr_assert(pixel.x >= 0 && pixel.y >= 0 && pixel.x < display.width && pixel.y < display.height,
              "%s: (%g, %g) is off the screen", take->label, pixel.x, pixel.y);
    return color_at(take, (int)pixel.x, (int)pixel.y);
}

int color_distance(uint32_t a, uint32_t b)
{
    int largest = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int difference = abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff));
        largest = difference > largest ? difference : largest;
    }
    return largest;
}

float linear_green(uint32_t color)
{
    float encoded = (float)(color >> 8 & 0xff) / 255;
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

vec2s tangent_from(Pose eye, vec3s point)
{
    vec3s local = glms_quat_rotatev(glms_quat_inv(eye.orientation), glms_vec3_sub(point, eye.position));
    return (vec2s){{local.x / -local.z, local.y / -local.z}};
}

/* The viewmodel's, while there is one. */
static FieldOfView lens_fov(const Take *take)
{
    FieldOfView fov = take->state->eyes[take->eye].fov;
    float degrees = uses(take, FEATURE_VIEWMODEL, "off") ? 0 : take->scene->world.viewmodel.fov_deg;
    float scale = degrees > 0 ? 2 * tanf(glm_rad(degrees / 2)) / (fov.up + fov.down) : 1;
    return (FieldOfView){fov.left * scale, fov.right * scale, fov.up * scale, fov.down * scale};
}

vec2s pixel_of_tangent(const Take *take, vec2s tangent)
{
    FieldOfView fov = lens_fov(take);
    return (vec2s){{(tangent.x + fov.left) / (fov.left + fov.right) * take->scene->display.width,
                    (fov.up - tangent.y) / (fov.up + fov.down) * take->scene->display.height}};
}

vec2s pixel_of_point(const Take *take, vec3s point)
{
    return pixel_of_tangent(take, tangent_from(take->state->eyes[take->eye].pose, point));
}

vec2s pixel_through_lens(const Take *take, vec3s point)
{
    const Telescope *telescope = &take->scene->world.telescope;
    Pose eye = take->state->eyes[take->eye].pose;
    Pose eyepiece = take->state->telescope.eyepiece;
    Pose objective = {eye.orientation, pose_point(eyepiece, vec3_of(0, 0, -telescope->length_m))};
    vec2s u = tangent_from(objective, point);
    vec2s a = tangent_from((Pose){.orientation = eye.orientation}, pose_forward(eyepiece));
    vec2s c = tangent_from(eye, eyepiece.position);
    float depth = glms_vec3_dot(glms_vec3_sub(eyepiece.position, eye.position), pose_forward(eye));
    float m = telescope->field_of_view_deg > 0
                  ? telescope->lens_radius_m / depth / tanf(glm_rad(telescope->field_of_view_deg / 2))
                  : telescope->magnification;
    return pixel_of_tangent(
        take, (vec2s){{c.x + m * (u.x - telescope->tracking * a.x), c.y + m * (u.y - telescope->tracking * a.y)}});
}

float lens_radii_at(const Take *take, int x, int y)
{
    /* Tests ask about every pixel of a take in turn. */
    static const Take *latest;
    static mat4s lens_from_eye;
    static FieldOfView fov;
    if (take != latest) {
        latest = take;
        fov = lens_fov(take);
        lens_from_eye = pose_matrix(
            pose_multiply(pose_inverse(take->state->telescope.eyepiece), take->state->eyes[take->eye].pose));
    }
    float across = (x + 0.5f) / take->scene->display.width * (fov.left + fov.right) - fov.left;
    float up = fov.up - (y + 0.5f) / take->scene->display.height * (fov.up + fov.down);
    float (*m)[4] = lens_from_eye.raw;
    float depth = -m[3][2] / (m[0][2] * across + m[1][2] * up - m[2][2]);
    if (m[3][2] <= 0 || !(depth > take->scene->world.near_m))
        return INFINITY;
    float right = m[3][0] + depth * (m[0][0] * across + m[1][0] * up - m[2][0]);
    float above = m[3][1] + depth * (m[0][1] * across + m[1][1] * up - m[2][1]);
    return sqrtf(right * right + above * above) / take->scene->world.telescope.lens_radius_m;
}

bool sees_lens(const Take *take)
{
    EACH_PIXEL (take, x, y)
        if (lens_radii_at(take, x, y) < 0.2f)
            return true;
    return false;
}

static Patch patch_within(const Take *take, uint32_t color, float radii)
{
    double area = 0, sum_x = 0, sum_y = 0;
    int shift = __builtin_ctz(color);
    EACH_PIXEL (take, x, y) {
        uint32_t found = color_at(take, x, y);
        uint32_t level = found >> shift & 0xff;
        if (!level || color_distance(found, color / 0xff * level) > 1 ||
            (radii > 0 && lens_radii_at(take, x, y) > radii))
            continue;
        double weight = linear_green(level << 8);
        area += weight;
        sum_x += weight * (x + 0.5);
        sum_y += weight * (y + 0.5);
    }
    return (Patch){area, {{sum_x / area, sum_y / area}}};
}

Patch patch_in_lens(const Take *take, uint32_t color)
{
    return patch_within(take, color, 0.97f);
}

Patch patch_of(const Take *take, uint32_t color)
{
    return patch_within(take, color, 0);
}

int count_differences(const Take *a, const Take *b, int tolerance, float least_radii, float most_radii)
{
    int count = 0;
    EACH_PIXEL (a, x, y) {
        uint32_t first = color_at(a, x, y), second = color_at(b, x, y);
        if (first == second || color_distance(first, second) <= tolerance)
            continue;
        float radii = a->scene->world.telescope.enabled ? lens_radii_at(a, x, y) : INFINITY;
        count += radii >= least_radii && radii <= most_radii;
    }
    return count;
}
