#include "passes/world/lighting.h"

#include "passes/world/draw.h"

#include <string.h>

/* Two squares round the head, side by side in one image: one fine enough for fingers, one out to the distance. */
enum { CASCADE_NEAR, CASCADE_FAR, CASCADE_COUNT };
static const float NEAR_CASCADE_M = 2;

/* Casters count up to this many shadow distances toward the sun. */
static const float CASTER_REACH = 3;

/* The waves repeat after this, so that time stays exact in a float. */
static const double WAVE_PERIOD_S = 600;

/* As lighting.glsl reads them. */
typedef struct {
    vec3s to_sun, sun_color, ambient_above, ambient_below, zenith, horizon, fog_color, background;
    vec3s shadow_axes[3];
    float clouds, far_m, shadow_texels, near_cascade_m, far_cascade_m;
} LightingConstants;

typedef struct {
    vec3s shadow_origin;
    float wave_cycle;
    vec2s far_cascade_offset_m;
    vec2s origin_xz;
} LightingUniforms;

static_assert(sizeof(LightingConstants) == SHADER_CONSTANT_COUNT * sizeof(float), "they are all the constants");
static_assert(sizeof(LightingUniforms) <= UNIFORM_BLOCK_BYTES, "the lighting fits one block");

static GpuImage *shadow_image(GpuContext *context, const Sun *sun)
{
    uint32_t size = sun->shadows ? sun->shadow_size : 1;
    return gpu_attachment(context, &(ImageInfo){.label = "shadow map",
                                                .format = VK_FORMAT_D16_UNORM,
                                                .width = CASCADE_COUNT * size,
                                                .height = size,
                                                .layers = 1,
                                                .samples = 1,
                                                .use = IMAGE_SAMPLED});
}

TextureBinding lighting_shadow_map(GpuContext *context, const Sun *sun)
{
    return (TextureBinding){shadow_image(context, sun), {WRAP_CLAMP, WRAP_CLAMP, FILTER_SHADOW}};
}

/* How far to move from the head along an axis, to stand on a grid that is fixed in the world. */
static float snap_m(vec3s origin, vec3s axis, double step_m)
{
    double along_m = (double)origin.x * axis.x + (double)origin.y * axis.y + (double)origin.z * axis.z;
    return (float)(round(along_m / step_m) * step_m - along_m);
}

/* It moves by whole texels and whole steps of depth and never turns, so shadows do not shimmer. */
static View cascade_view(const Sun *sun, vec3s origin, int cascade)
{
    float half_m = cascade == CASCADE_NEAR ? fminf(NEAR_CASCADE_M, sun->shadow_distance_m) : sun->shadow_distance_m;
    float depth_m = (CASTER_REACH + 1) * sun->shadow_distance_m;
    double texel_m = 2.0 * half_m / sun->shadow_size;

    Pose pose = {.orientation = glms_quat_from_vecs(vec3_of(0, 0, -1), sun->direction)};
    mat4s axes = pose_matrix(pose);
    vec3s offset = {
        {snap_m(origin, glms_vec3(axes.col[0]), texel_m), snap_m(origin, glms_vec3(axes.col[1]), texel_m),
         snap_m(origin, glms_vec3(axes.col[2]), (double)depth_m / UINT16_MAX) + CASTER_REACH * sun->shadow_distance_m}};
    pose.position = pose_direction(pose, offset);

    int32_t size = (int32_t)sun->shadow_size;
    return (View){.cameras = {{.pose = pose, .fov = {half_m, half_m, half_m, half_m}}},
                  .camera_count = 1,
                  .orthographic = true,
                  .far_m = depth_m,
                  .geometry_scale = 1,
                  .viewport = {cascade * size, 0, (cascade + 1) * size, size},
                  .slice = {0, 1}};
}

/* x and y are metres from the near cascade's centre, and z is depth. Only the last column changes with the frame. */
static mat4s shadow_from_frame(const View *near_cascade)
{
    return view_clip_from_frame(near_cascade, 0, (FieldOfView){1, 1, 1, 1});
}

void lighting_specialise(GpuContext *context, const World *world)
{
    LightingConstants constants = {
        .to_sun = glms_vec3_negate(world->sun.direction),
        .sun_color = world->sun.color,
        .ambient_above = world->ambient.above,
        .ambient_below = world->ambient.below,
        .zenith = world->sky.enabled ? world->sky.zenith : world->background,
        .horizon = world->sky.enabled ? world->sky.horizon : world->background,
        .fog_color = world->fog.color,
        .background = world->background,
        .clouds = world->sky.clouds,
        .far_m = world->far_m,
    };
    if (world->sun.shadows) {
        View near = cascade_view(&world->sun, glms_vec3_zero(), CASCADE_NEAR);
        Affine rows = affine_from_matrix(shadow_from_frame(&near));
        for (int axis = 0; axis < 3; axis++)
            constants.shadow_axes[axis] = glms_vec3(rows.row[axis]);
        constants.shadow_texels = (float)world->sun.shadow_size;
        constants.near_cascade_m = near.cameras[0].fov.left;
        constants.far_cascade_m = world->sun.shadow_distance_m;
    }
    memcpy(context->shader_constants, &constants, sizeof constants);
}

static void record_shadows(Frame *frame, LightingUniforms *uniforms)
{
    const Sun *sun = &frame->world->sun;
    View views[CASCADE_COUNT] = {cascade_view(sun, frame->origin, CASCADE_NEAR),
                                 cascade_view(sun, frame->origin, CASCADE_FAR)};
    const Camera *near = views[CASCADE_NEAR].cameras;
    const Camera *far = views[CASCADE_FAR].cameras;
    vec3s offset = pose_point(pose_inverse(far->pose), near->pose.position);
    uniforms->far_cascade_offset_m = (vec2s){{offset.x, -offset.y}};
    uniforms->shadow_origin = glms_vec3(shadow_from_frame(&views[CASCADE_NEAR]).col[3]);

    GpuImage *image = shadow_image(frame->encoder.context, sun);
    encoder_begin_pass(&frame->encoder,
                       &(PassInfo){.kind = PASS_SHADOW, .depth = image, .tests_depth = true, .samples = 1});
    for (int cascade = 0; cascade < CASCADE_COUNT; cascade++) {
        views[cascade].visible = cull(frame->culler, &views[cascade], ITEM_CASTS_SHADOW);
        draw_shadow_casters(frame, &views[cascade]);
    }
    encoder_end_pass(&frame->encoder);
    frame->encoder.stats.attachment_bytes += image->written_bytes;
}

void lighting_record(Frame *frame)
{
    LightingUniforms uniforms = {
        .wave_cycle = (float)(fmod(frame->state.time_s, WAVE_PERIOD_S) / WAVE_PERIOD_S),
        .origin_xz = {{frame->origin.x, frame->origin.z}},
    };
    if (frame->world->sun.shadows)
        record_shadows(frame, &uniforms);
    memcpy(frame->uniforms + frame->first_uniform_block * UNIFORM_BLOCK_BYTES, &uniforms, sizeof uniforms);
}
