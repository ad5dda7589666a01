/* One camera and one shader, as in Unreal 5.5. The viewmodel is shrunk toward each eye, which leaves its picture as it
 * was and takes it clear of the world. Post-processing sees a tiny object just in front of the eye. */
#include "passes/frame.h"

/* A weapon that reaches 1.6 m then ends 5 cm from the eye. */
static const float SHRINK = 1.0f / 32;

static void place(Frame *frame)
{
    /* The one near plane comes in with it, or it would cut the shrunken geometry. */
    frame->world_view.near_m *= SHRINK;
    frame->viewmodel_view = frame->world_view;
    frame->viewmodel_view.geometry_scale = SHRINK;
    view_override_fov(&frame->viewmodel_view, frame->world->viewmodel.fov_deg);
}

const ViewmodelTechnique viewmodel_scaled = {
    .info = {.name = "scaled", .summary = "one camera, with the geometry shrunk toward each eye"},
    .place = place,
};
