#include "passes/telescope/lens.h"

#include "passes/shaders.h"
#include "passes/telescope/tube.h"
#include "passes/world/variants.h"

static void draw_on_lens(Frame *frame, const Lens *lens, const View *view, uint32_t mesh, PipelineState state)
{
    state.input = INPUT_POSITION;
    state.variant |= view_variant(view);
    use_view(frame, view);
    encoder_use_pipeline(&frame->encoder, &state);
    Affine frame_from_disc = affine_from_matrix(lens_disc_transform(lens->eyepiece, lens->radius_m));
    encoder_draw(&frame->encoder, frame->stage->meshes[frame->fixtures.tube_meshes + mesh].mesh,
                 culler_add_instance(frame->culler, frame_from_disc), 1);
}

void draw_disc(Frame *frame, const Lens *lens, const View *view, PipelineState state)
{
    draw_on_lens(frame, lens, view, TUBE_MESH_DISC, state);
}

void draw_lens(Frame *frame, const Lens *lens, LensStep step)
{
    static const PipelineState steps[] = {
        [LENS_MARK_STENCIL] = {&shader_depth_vert, .depth = DEPTH_TEST, .stencil = STENCIL_MARK, .color = COLOR_NONE},
        [LENS_RESET_DEPTH] = {&shader_depth_vert, &shader_background_frag, .depth = DEPTH_OVERWRITE,
                              .stencil = STENCIL_INSIDE_MARK},
        [LENS_RESTORE_DEPTH] = {&shader_depth_vert, .depth = DEPTH_OVERWRITE, .stencil = STENCIL_INSIDE_MARK,
                                .color = COLOR_NONE},
    };
    View view = *lens->holder;
    if (step == LENS_RESET_DEPTH)
        view.slice = (DepthSlice){0, 0};
    draw_disc(frame, lens, &view, steps[step]);
}

void clip_to_windows(Frame *frame, const Lens *lens, View *view)
{
    view->skips_blind_eye = true;
    view->clipped = !frame->encoder.context->quirks.clips_after_early_tests;
    if (view->clipped)
        return;
    draw_disc(frame, lens, lens->holder,
              (PipelineState){&shader_depth_vert, .stencil = STENCIL_MARK, .color = COLOR_NONE});
    view->stencil = STENCIL_INSIDE_MARK;
}

void draw_rim(Frame *frame, View view)
{
    view.clipped = false;
    view.visible = list_item(frame->culler, frame_first_tube_item(frame) + TUBE_RIM);
    draw_opaque(frame, &view);
}

void draw_glass_in(Frame *frame, const Lens *lens, const View *view, DepthMode depth)
{
    const Telescope *telescope = &frame->world->telescope;
    if (telescope->glass)
        draw_on_lens(frame, lens, view, telescope->reticle ? TUBE_MESH_DISC : TUBE_MESH_GLASS,
                     (PipelineState){&shader_glass_vert, &shader_glass_frag,
                                     .variant = telescope->reticle ? VARIANT_RETICLE : 0, .depth = depth,
                                     .color = COLOR_BLEND});
}

void draw_glass(Frame *frame, const Lens *lens)
{
    draw_glass_in(frame, lens, lens->holder, DEPTH_TEST_AS_DECAL);
}

Visible cull_lens(Frame *frame, const View *view)
{
    return cull(frame->culler, view, ITEM_WORLD | ITEM_IN_LENS);
}
