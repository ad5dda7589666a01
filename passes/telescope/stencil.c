/* The pass of Meta's North Star: the world is drawn again, magnified, where a stencil bit marks the lens. */
#include "passes/telescope/lens.h"

void stencil_pass(Frame *frame, const Lens *lens, View *view)
{
    draw_lens(frame, lens, LENS_MARK_STENCIL);
    draw_lens(frame, lens, LENS_RESET_DEPTH);

    view->stencil = STENCIL_INSIDE_MARK;
    draw_world(frame, view);

    draw_lens(frame, lens, LENS_RESTORE_DEPTH);
    draw_glass(frame, lens);
}

static void record(Frame *frame, const Lens *lens)
{
    /* Multiview has one viewport for both eyes, so it must cover both lens rectangles. */
    View view = lens_view(lens, rect_union(lens->eyes[EYE_LEFT].rect, lens->eyes[EYE_RIGHT].rect));
    view.visible = frame->world_view.visible;
    view.borrows_visible = true;
    stencil_pass(frame, lens, &view);
}

const TelescopeTechnique telescope_stencil = {
    .info = {.name = "stencil",
             .summary = "North Star's pass: the main view's list again, stencil-tested",
             .omits = "objects outside the main view's frustum"},
    .after_opaque = record,
};
