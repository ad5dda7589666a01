/* A second camera, with a render pass of its own on cleared depth, after the world's post-processing. */
#include "passes/post/occlusion.h"

static void place(Frame *frame)
{
    View *view = &frame->viewmodel_view;
    view_override_fov(view, frame->world->viewmodel.fov_deg);
    view->shadow_reach_m = 0;
}

static void overlay(Frame *frame)
{
    /* Post-processing writes its result straight into this pass, which saves storing and loading it. */
    bool post_processed = frame->world->ambient_occlusion;
    encoder_begin_pass(&frame->encoder, &(PassInfo){.kind = PASS_OVERLAY,
                                                    .color = frame->target,
                                                    .tests_depth = true,
                                                    .samples = frame->display.msaa,
                                                    .start = post_processed ? START_UNDEFINED : START_LOADED});
    if (post_processed)
        draw_occluded_world(frame);
    draw_viewmodel(frame);
    encoder_end_pass(&frame->encoder);
}

const ViewmodelTechnique viewmodel_dual = {
    .info = {.name = "dual",
             .summary = "the baseline: a second camera and render pass, on cleared depth",
             .omits = "shadows cast and received by the viewmodel, and its ambient occlusion"},
    .place = place,
    .overlay = overlay,
};
