#include "passes/world/draw.h"

#include "passes/shaders.h"
#include "passes/world/variants.h"

#include <string.h>

/* As view.glsl reads them. */
typedef struct {
    vec4s clip_from_frame[4];
    vec3s position;
    float blind;
    vec2s tangent_scale, tangent_offset; /* from clip coordinates */
    vec4s axes[3];
    vec4s clip_planes[WINDOW_PLANE_COUNT];
    vec4s stencil_bounds;
} CameraUniforms;

typedef struct {
    CameraUniforms cameras[EYE_COUNT];
    float fog_density, first_person_zoom, first_person_depth;
} ViewUniforms;

static_assert(sizeof(ViewUniforms) <= UNIFORM_BLOCK_BYTES, "a view fits one block");

static CameraUniforms camera_uniforms(const View *view, uint32_t index)
{
    const Camera *camera = &view->cameras[index];
    if (view->skips_blind_eye && camera->blind)
        return (CameraUniforms){.clip_from_frame[3] = {{OFF_SCREEN_XYZW}}, .blind = true, .tangent_scale = {{1, 1}}};

    FieldOfView fov = camera->fov;
    Rect bounds = camera->stencil_bounds;
    CameraUniforms uniforms = {
        .position = camera->pose.position,
        .tangent_scale = {{(fov.left + fov.right) / 2, -(fov.up + fov.down) / 2}},
        .tangent_offset = {{(fov.right - fov.left) / 2, (fov.up - fov.down) / 2}},
        .stencil_bounds = {{(float)bounds.left, (float)bounds.top, (float)bounds.right, (float)bounds.bottom}},
    };
    memcpy(uniforms.clip_from_frame, view_clip_from_frame(view, index, fov).col, sizeof uniforms.clip_from_frame);
    memcpy(uniforms.axes, pose_matrix(camera->pose).col, sizeof uniforms.axes);
    memcpy(uniforms.clip_planes, camera->window, sizeof uniforms.clip_planes);
    return uniforms;
}

void use_view(Frame *frame, const View *view)
{
    Encoder *encoder = &frame->encoder;
    if (frame->uniform_block_count == UNIFORM_BLOCKS_PER_FRAME)
        gpu_succeeded(encoder->context, VK_ERROR_OUT_OF_HOST_MEMORY, "draw so many views in one frame");
    if (encoder->context->failed)
        return;

    ViewUniforms uniforms = {.fog_density = view->fog_density,
                             .first_person_zoom = view->first_person ? 1 / view->first_person_fov_scale : 1,
                             .first_person_depth = view->slice.near > 0 ? view->slice.far / view->slice.near : 0};
    for (uint32_t camera = 0; camera < view->camera_count; camera++)
        uniforms.cameras[camera] = camera_uniforms(view, camera);
    uint32_t offsets[] = {(frame->first_uniform_block + frame->uniform_block_count++) * UNIFORM_BLOCK_BYTES,
                          frame->first_uniform_block * UNIFORM_BLOCK_BYTES};
    memcpy(frame->uniforms + offsets[0], &uniforms, sizeof uniforms);
    vkCmdBindDescriptorSets(encoder->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, encoder->context->pipeline_layout, 0, 1,
                            &frame->frame_set, COUNT_OF(offsets), offsets);

    Rect rect = view_scissor(view);
    VkRect2D scissor = {{rect.left, rect.top},
                        {(uint32_t)(rect.right - rect.left), (uint32_t)(rect.bottom - rect.top)}};
    VkViewport viewport = {.x = (float)view->viewport.left,
                           .y = (float)view->viewport.top,
                           .width = (float)(view->viewport.right - view->viewport.left),
                           .height = (float)(view->viewport.bottom - view->viewport.top),
                           .minDepth = view->first_person ? 0 : view->slice.far,
                           .maxDepth = view->slice.near};
    vkCmdSetViewport(encoder->commands, 0, 1, &viewport);
    vkCmdSetScissor(encoder->commands, 0, 1, &scissor);
}

uint32_t view_variant(const View *view)
{
    return (view->first_person ? VARIANT_FIRST_PERSON : 0) | (view->skips_blind_eye ? VARIANT_STOPS_EARLY : 0);
}

typedef PipelineState PipelineChoice(const Frame *frame, const View *view, const Surface *surface, bool shadowed);

static PipelineState shadow_pipeline(const Frame *, const View *, const Surface *surface, bool)
{
    bool masked = surface->material->rank == RANK_MASKED;
    return (PipelineState){.vertex = masked ? &shader_depth_masked_vert : &shader_depth_vert,
                           .fragment = masked ? &shader_depth_masked_frag : nullptr,
                           .input = masked ? INPUT_UNLIT : INPUT_POSITION,
                           .variant = surface->mirrored ? VARIANT_MIRRORED : 0,
                           .faces = surface->material->faces,
                           .depth = DEPTH_TEST_AND_WRITE};
}

static const Shader *surface_shader(const Frame *frame, const View *view, Rank rank)
{
    if (rank == RANK_MASKED)
        return &shader_surface_masked_frag;
    bool would_leak = view->clipped && frame->encoder.context->quirks.clips_after_early_tests;
    return would_leak ? &shader_surface_late_frag : &shader_surface_frag;
}

static PipelineState surface_pipeline(const Frame *frame, const View *view, const Surface *surface, bool shadowed)
{
    const StageMaterial *material = surface->material;
    bool blended = material->rank == RANK_BLENDED;
    bool occludable = frame->world->ambient_occlusion && !view->in_lens;
    return (PipelineState){
        .vertex = view->clipped ? &shader_surface_clipped_vert : &shader_surface_vert,
        .fragment = surface_shader(frame, view, material->rank),
        .input = INPUT_LIT,
        .variant = material->variant | (surface->mirrored ? VARIANT_MIRRORED : 0) | (shadowed ? VARIANT_SHADOWED : 0) |
                   (occludable ? VARIANT_OCCLUDABLE : 0) | view_variant(view),
        .faces = material->faces,
        .depth = blended ? DEPTH_TEST : DEPTH_TEST_AND_WRITE,
        .stencil = view->stencil,
        .color = blended ? COLOR_BLEND : COLOR_REPLACE,
    };
}

static PipelineState mask_depth_pipeline(const Frame *frame, const View *view, const Surface *surface, bool shadowed)
{
    PipelineState state = shadow_pipeline(frame, view, surface, shadowed);
    state.variant |= (surface->material->variant & VARIANT_WATER) | view_variant(view);
    state.variant |= view->stencil == STENCIL_INSIDE_MARK ? VARIANT_STENCIL_BOUNDS : 0;
    state.stencil = view->stencil;
    state.color = COLOR_NONE;
    return state;
}

static PipelineState mask_color_pipeline(const Frame *frame, const View *view, const Surface *surface, bool shadowed)
{
    PipelineState state = surface_pipeline(frame, view, surface, shadowed);
    state.fragment = &shader_surface_masked_early_frag;
    state.depth = DEPTH_TEST_EQUAL;
    return state;
}

static void draw_range(Frame *frame, const View *view, uint32_t first, uint32_t end, PipelineChoice *pipeline_for)
{
    if (first == end)
        return;
    Encoder *encoder = &frame->encoder;
    use_view(frame, view);

    const StageMaterial *material = nullptr;
    for (const Draw *draw = view->visible.draws + first; draw < view->visible.draws + end; draw++) {
        const Surface *surface = &frame->stage->surfaces[draw->surface];
        if (view->in_lens && !surface->in_lens)
            continue;
        PipelineState state = pipeline_for(frame, view, surface, draw->shadowed);
        encoder_use_pipeline(encoder, &state);
        if (state.fragment && material != surface->material) {
            material = surface->material;
            encoder_use_textures(encoder, material->textures);
            encoder_push(encoder, &material->constants, sizeof material->constants);
        }
        Mesh part = surface->mesh->mesh;
        part.first_index = draw->first_index;
        part.index_count = draw->index_count;
        encoder_draw(encoder, part, draw->first_instance, draw->instance_count);
    }
}

void draw_shadow_casters(Frame *frame, const View *view)
{
    draw_range(frame, view, 0, view->visible.opaque_count, shadow_pipeline);
}

/* Masks end the opaque part of a list. */
static uint32_t first_mask(const Stage *stage, Visible visible)
{
    uint32_t first = visible.opaque_count;
    while (first && stage->surfaces[visible.draws[first - 1].surface].material->rank == RANK_MASKED)
        first--;
    return first;
}

/* A borrowed list is mostly off the screen. Drawing its masks twice would charge the view for the driver's fault. */
static void shade_masks(Frame *frame, View view)
{
    if (view.borrows_visible)
        view.visible = cull(frame->culler, &view, ITEM_WORLD);
    draw_range(frame, &view, first_mask(frame->stage, view.visible), view.visible.opaque_count, mask_color_pipeline);
}

void draw_opaque(Frame *frame, const View *view)
{
    /* The masks' depth shader has no clip distances. */
    bool masks_twice = frame->encoder.context->quirks.shades_hidden_masks && !view->clipped;
    uint32_t end = view->visible.opaque_count;
    uint32_t split = masks_twice ? first_mask(frame->stage, view->visible) : end;
    draw_range(frame, view, 0, split, surface_pipeline);
    if (split == end)
        return;
    draw_range(frame, view, split, end, mask_depth_pipeline);
    shade_masks(frame, *view);
}

void draw_blended(Frame *frame, const View *view)
{
    draw_range(frame, view, view->visible.opaque_count, view->visible.count, surface_pipeline);
}

static void draw_at_far_plane(Frame *frame, const View *view, DepthMode depth)
{
    const Sky *sky = &frame->world->sky;
    use_view(frame, view);
    encoder_use_pipeline(
        &frame->encoder,
        &(PipelineState){.vertex = view->clipped ? &shader_backdrop_clipped_vert : &shader_backdrop_vert,
                         .fragment = sky->enabled ? &shader_sky_frag : &shader_background_frag,
                         .variant = (sky->enabled && sky->clouds > 0 ? VARIANT_CLOUDS : 0) | view_variant(view),
                         .faces = FACES_BOTH,
                         .depth = depth,
                         .stencil = view->stencil});
    encoder_draw_fullscreen(&frame->encoder);
}

void draw_sky(Frame *frame, const View *view)
{
    if (frame->world->sky.enabled)
        draw_at_far_plane(frame, view, DEPTH_TEST);
}

void draw_backdrop(Frame *frame, const View *view)
{
    draw_at_far_plane(frame, view, DEPTH_TEST_AND_WRITE);
}

void draw_world(Frame *frame, const View *view)
{
    draw_opaque(frame, view);
    draw_sky(frame, view);
    draw_blended(frame, view);
}

void draw_hidden_area(Frame *frame)
{
    Mesh mesh = frame->stage->meshes[frame->fixtures.hidden_area].mesh;
    if (!mesh.index_count)
        return;
    View view = frame->world_view;
    view.slice = SLICE_LENS_COVER;
    use_view(frame, &view);
    encoder_use_pipeline(&frame->encoder, &(PipelineState){.vertex = &shader_hidden_area_vert,
                                                           .fragment = &shader_black_frag,
                                                           .input = INPUT_POSITION,
                                                           .faces = FACES_BOTH,
                                                           .depth = DEPTH_TEST_AND_WRITE});
    encoder_draw(&frame->encoder, mesh, 0, 1);
}
