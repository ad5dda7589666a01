/* The lens is drawn first, in slices of the depth range that are nearer than the whole world, so the ordinary depth
 * test keeps everything else out of it. No stencil, no reset and no pixel shaded twice; every depth write is a plain
 * nearer-wins write of an opaque colour, which keeps a tiled GPU's early depth rejection on. */
#include "passes/telescope/lens.h"

/* Opaque surfaces overlap across the split, so that rounding opens no crack. Blended ones must not. */
static const float OVERLAP = 1.01f;

static View lens_range(Frame *frame, View view, DepthSlice slice, float near_m, float far_m)
{
    view.slice = slice;
    view.near_m = near_m;
    view.far_m = far_m;
    view.visible = cull_lens(frame, &view);
    return view;
}

static void record(Frame *frame, const Lens *lens)
{
    /* The lens' picture is a heptagon. The rim hides its corners, and fingers may hide more, so whatever lies between
     * the eye and that heptagon is drawn in the nearest slice of all. */
    View cover = lens_cover_view(lens);
    cover.slice = SLICE_LENS_COVER;
    cover.visible = cull(frame->culler, &cover, lens->holder_layer);

    View window = lens_view(lens, lens_rect(lens));
    clip_to_windows(frame, &window);
    float near_m = window.near_m;
    float far_m = window.far_m;
    /* Slices this far from zero have only fixed-point precision, so the lens' distances are shared between two. */
    float split_m = sqrtf(near_m * far_m);
    View near = lens_range(frame, window, SLICE_LENS_NEAR, near_m, fminf(split_m * OVERLAP, far_m));
    View far = lens_range(frame, window, SLICE_LENS_FAR, split_m, far_m);

    draw_opaque(frame, &cover);
    draw_opaque(frame, &near);
    draw_opaque(frame, &far);
    draw_backdrop(frame, &far);

    near = view_shortened(near, split_m);
    draw_blended(frame, &far);
    draw_blended(frame, &near);
    draw_glass(frame, lens, &cover);
    draw_blended(frame, &cover);
}

const TelescopeTechnique telescope_portal = {
    .info = {.name = "portal",
             .summary = "the lens first, clipped for each eye, in depth slices of its own",
             .is_default = true},
    .before_opaque = record,
};
