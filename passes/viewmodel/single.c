/* One camera. First-person objects use a variant of the vertex shader (first_person.glsl) that gives them their own
 * field of view and moves their depth in front of the world. They share its pass, its shadow map and its depth buffer.
 */
#include "passes/frame.h"

static void place(Frame *frame)
{
    View *view = &frame->viewmodel_view;
    view->first_person = true;
    view->first_person_fov_scale = fov_scale_for(view->cameras[EYE_LEFT].fov, frame->world->viewmodel.fov_deg);
    view->slice = SLICE_VIEWMODEL;
}

const ViewmodelTechnique viewmodel_single = {
    .info = {.name = "single",
             .summary = "one camera, and a first-person variant of the vertex shader",
             .is_default = true,
             .is_reference = true},
    .place = place,
};
