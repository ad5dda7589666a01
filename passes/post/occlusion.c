#include "passes/post/occlusion.h"

#include "passes/shaders.h"
#include "passes/world/draw.h"

/* As depth.glsl reads it: 1 / distance = scale * depth + offset. */
typedef struct {
    float scale, offset;
    float fov_scale;
    float layer; /* 1 for the world, -1 for a viewmodel with a slice of its own */
} SliceDecoder;

typedef struct {
    SliceDecoder world, viewmodel, cover;
    float viewmodel_start, lens_start, cover_start;
} DepthDecoder;

GpuImage *occlusion_color_input(Frame *frame)
{
    ImageInfo info = frame_image_info(frame, "colour before occlusion", IMAGE_SAMPLED);
    return gpu_attachment(frame->encoder.context, &info);
}

static uint32_t depth_samples(const Frame *frame)
{
    bool resolves = frame->display.view_count == 1 || !frame->encoder.context->quirks.resolves_one_depth_layer;
    return resolves ? 1 : frame->display.msaa;
}

GpuImage *occlusion_depth_input(Frame *frame)
{
    ImageInfo info = frame_image_info(frame, "depth for occlusion", IMAGE_SAMPLED);
    info.format = frame->encoder.context->depth_stencil_format;
    info.samples = depth_samples(frame);
    return gpu_attachment(frame->encoder.context, &info);
}

static GpuImage *occlusion_image(Frame *frame)
{
    ImageInfo info = frame_image_info(frame, "ambient occlusion", IMAGE_SAMPLED);
    info.format = VK_FORMAT_R16G16_SFLOAT;
    info.width = (info.width + 1) / 2;
    info.height = (info.height + 1) / 2;
    return gpu_attachment(frame->encoder.context, &info);
}

static SliceDecoder slice_decoder(const View *view, DepthSlice slice)
{
    float scale = (1 / view->near_m - 1 / view->far_m) / (slice.near - slice.far);
    return (SliceDecoder){.scale = scale,
                          .offset = 1 / view->far_m - scale * slice.far,
                          .fov_scale = view->first_person ? view->first_person_fov_scale : 1,
                          .layer = view->slice.far > 0 ? -1 : 1};
}

static void draw_screen(Frame *frame, const Shader *shader, Rect viewport, const TextureBinding *inputs)
{
    DepthDecoder decoder = {.world = slice_decoder(&frame->world_view, SLICE_WORLD),
                            .viewmodel = slice_decoder(&frame->viewmodel_view, SLICE_VIEWMODEL),
                            .cover = slice_decoder(frame->lens.holder, SLICE_LENS_COVER),
                            .viewmodel_start = SLICE_VIEWMODEL.far,
                            .lens_start = SLICE_LENS_FAR.far,
                            .cover_start = SLICE_LENS_COVER.far};
    View view = frame->world_view;
    view.viewport = viewport;
    use_view(frame, &view);
    encoder_use_pipeline(&frame->encoder,
                         &(PipelineState){.vertex = &shader_screen_vert, .fragment = shader, .faces = FACES_BOTH});
    encoder_use_attachments(&frame->encoder, inputs);
    encoder_push(&frame->encoder, &decoder, sizeof decoder);
    encoder_draw_fullscreen(&frame->encoder);
}

static TextureBinding fetched(const GpuImage *image)
{
    return (TextureBinding){image, {WRAP_CLAMP, WRAP_CLAMP, FILTER_NEAREST}};
}

void occlusion_record(Frame *frame)
{
    Encoder *encoder = &frame->encoder;
    encoder_begin_pass(
        encoder,
        &(PassInfo){.kind = PASS_OCCLUSION, .color = occlusion_image(frame), .samples = 1, .start = START_UNDEFINED});
    draw_screen(frame, depth_samples(frame) > 1 ? &shader_occlusion_from_samples_frag : &shader_occlusion_frag,
                (Rect){0, 0, (int32_t)encoder->pass.width, (int32_t)encoder->pass.height},
                (TextureBinding[TEXTURE_SLOT_COUNT]){fetched(occlusion_depth_input(frame))});
    encoder_end_pass(encoder);
}

void draw_occluded_world(Frame *frame)
{
    draw_screen(frame, depth_samples(frame) > 1 ? &shader_composite_from_samples_frag : &shader_composite_frag,
                frame->world_view.viewport,
                (TextureBinding[TEXTURE_SLOT_COUNT]){fetched(occlusion_depth_input(frame)),
                                                     fetched(occlusion_color_input(frame)),
                                                     fetched(occlusion_image(frame))});
}
