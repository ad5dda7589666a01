/* The usual scope: a second camera draws into a texture, and the lens shows that.
 * Both eyes look from the objective, so one camera and one layer serve them both. */
#include "passes/shaders.h"
#include "passes/telescope/lens.h"

/* As textured_disc.vert reads it. */
typedef struct {
    Affine texture_from_frame[EYE_COUNT]; /* homogeneous */
    vec2s lowest_uv, highest_uv;
} Mapping;

static GpuImage *lens_image(Frame *frame)
{
    ImageInfo info = frame_image_info(frame, "lens texture", IMAGE_SAMPLED);
    uint32_t size = frame->world->telescope.texture_size;
    info.width = size ? size : info.width;
    info.height = size ? size : info.height;
    info.layers = 1;
    return gpu_attachment(frame->encoder.context, &info);
}

/* Where a direction from the objective, in an eye's orientation, lies in the texture camera's space. */
static vec3s turned(const Camera *texture, const Camera *eye, vec3s direction)
{
    return pose_direction(pose_inverse(texture->pose), pose_direction(eye->pose, direction));
}

/* The camera takes in what either eye needs. Its texels lie on the pixels of the eye that sees more of the lens,
 * so that eye's picture is not blurred by resampling. */
static View texture_view(const Frame *frame, const Lens *lens, const GpuImage *image)
{
    Rect left = lens->eyes[EYE_LEFT].rect;
    Rect right = lens->eyes[EYE_RIGHT].rect;
    uint32_t leading = right.right - right.left > left.right - left.left ? EYE_RIGHT : EYE_LEFT;
    const Camera *camera = &lens->view.cameras[leading];
    const Camera *other = &lens->view.cameras[EYE_RIGHT - leading];
    Rect screen = lens->view.viewport;
    Rect needed = lens->eyes[leading].rect;

    Rect other_rect = lens->eyes[EYE_RIGHT - leading].rect;
    for (int corner = 0; corner < 4 && !rect_is_empty(other_rect); corner++) {
        vec2s pixel = {{(float)(corner & 1 ? other_rect.right : other_rect.left),
                        (float)(corner & 2 ? other_rect.bottom : other_rect.top)}};
        vec2s tangent = fov_tangent(other->fov, screen, pixel);
        vec3s direction = turned(camera, other, vec3_of(tangent.x, tangent.y, -1));
        float depth = fmaxf(-direction.z, 0.01f);
        pixel = fov_pixel(camera->fov, screen, (vec2s){{direction.x / depth, direction.y / depth}});
        pixel = glms_vec2_clamp(pixel, -1e6f, 1e6f);
        needed = rect_union(needed, (Rect){(int32_t)floorf(pixel.x), (int32_t)floorf(pixel.y),
                                           (int32_t)floorf(pixel.x) + 1, (int32_t)floorf(pixel.y) + 1});
    }

    View view = lens->view;
    view.camera_count = 1;
    view.cameras[0] = (Camera){.pose = camera->pose, .fov = fov_within(camera->fov, screen, needed)};
    view.viewport = (Rect){0, 0, (int32_t)image->info.width, (int32_t)image->info.height};
    if (!frame->world->telescope.texture_size) {
        view.viewport.right = (int32_t)glm_min((float)(needed.right - needed.left), (float)view.viewport.right);
        view.viewport.bottom = (int32_t)glm_min((float)(needed.bottom - needed.top), (float)view.viewport.bottom);
    }
    return view;
}

static void render(Frame *frame, const Lens *lens)
{
    GpuImage *image = lens_image(frame);
    if (!image)
        return;
    View eyes = lens_view(lens, lens_rect(lens));
    View view = texture_view(frame, lens, image);
    view.visible = cull_lens(frame, &eyes);

    uint32_t msaa = frame->world->telescope.texture_msaa;
    encoder_begin_pass(&frame->encoder, &(PassInfo){.kind = PASS_LENS,
                                                    .color = image,
                                                    .tests_depth = true,
                                                    .samples = msaa ? msaa : frame->display.msaa,
                                                    .clear_color = frame->world->background,
                                                    .width = (uint32_t)view.viewport.right,
                                                    .height = (uint32_t)view.viewport.bottom});
    draw_world(frame, &view);
    encoder_end_pass(&frame->encoder);
}

/* From a point on the disc to the eye, through the optics, and into the texture camera's image. */
static Affine texture_from_frame(const Lens *lens, uint32_t eye, const View *texture, vec2s used_uv)
{
    const LensEye *optics = &lens->eyes[eye];
    mat4s magnify = glms_scale_make(vec3_of(1 / optics->magnification, 1 / optics->magnification, 1));
    magnify.col[2] = (vec4s){{-optics->offset.x, -optics->offset.y, 1, 0}};
    mat4s eye_from_frame = pose_matrix(pose_inverse(lens->holder->cameras[eye].pose));
    mat4s frame_from_objective = pose_matrix(lens->view.cameras[eye].pose);
    mat4s clip =
        glms_mat4_mul(glms_mat4_mul(view_clip_from_frame(texture, 0, texture->cameras[0].fov), frame_from_objective),
                      glms_mat4_mul(magnify, eye_from_frame));
    mat4s rows = glms_mat4_transpose(clip);
    return (Affine){{glms_vec4_scale(glms_vec4_add(rows.col[0], rows.col[3]), used_uv.x / 2),
                     glms_vec4_scale(glms_vec4_add(rows.col[1], rows.col[3]), used_uv.y / 2), rows.col[3]}};
}

static void composite(Frame *frame, const Lens *lens)
{
    GpuImage *image = lens_image(frame);
    if (!image)
        return;
    View view = texture_view(frame, lens, image);
    vec2s texel = {{1 / (float)image->info.width, 1 / (float)image->info.height}};
    vec2s used_uv = glms_vec2_mul(texel, (vec2s){{(float)view.viewport.right, (float)view.viewport.bottom}});
    Mapping mapping = {.lowest_uv = glms_vec2_scale(texel, 0.5f)};
    mapping.highest_uv = glms_vec2_sub(used_uv, mapping.lowest_uv);
    for (uint32_t eye = 0; eye < lens->view.camera_count; eye++)
        mapping.texture_from_frame[eye] = texture_from_frame(lens, eye, &view, used_uv);

    encoder_use_attachments(&frame->encoder,
                            (TextureBinding[TEXTURE_SLOT_COUNT]){{image, {WRAP_CLAMP, WRAP_CLAMP, FILTER_LINEAR}}});
    encoder_push(&frame->encoder, &mapping, sizeof mapping);
    draw_disc(frame, lens, lens->holder,
              (PipelineState){&shader_textured_disc_vert, &shader_textured_disc_frag, .depth = DEPTH_TEST_AND_WRITE});
}

const TelescopeTechnique telescope_texture = {
    .info = {.name = "texture", .summary = "the baseline: a second camera renders to a texture on the lens"},
    .before_passes = render,
    .before_opaque = composite,
    .after_opaque = draw_glass,
};
