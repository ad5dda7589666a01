/* The lens is drawn first, in slices of the depth range that are nearer than the whole world, so the ordinary depth
 * test keeps everything else out of it. No stencil, no reset and no pixel shaded twice; every depth write is a plain
 * nearer-wins write of an opaque colour, which keeps a tiled GPU's early depth rejection on. */
#include "passes/telescope/lens.h"

/* Slices this far from zero have only fixed-point precision, so the lens' distances are shared among three. */
constexpr int RANGE_COUNT = 3;

/* A range's opaque surfaces start a little before it, so that rounding opens no crack. Blended ones must not. */
static const float OVERLAP = 0.99f;

static void record(Frame *frame, const Lens *lens)
{
    /* The lens' picture is a heptagon. The rim hides its corners, and fingers may hide more, so the rim and whatever
     * lies before it are drawn in the nearest slice of all. */
    View cover = lens_cover_view(lens);
    cover.slice = SLICE_LENS_COVER;
    cover.visible = cull(frame->culler, &cover, lens->holder_layer | ITEM_MAY_COVER_LENS);
    draw_opaque(frame, &cover);
    draw_rim(frame, cover);

    View window = lens_view(lens, lens_rect(lens));
    clip_to_windows(frame, lens, &window);
    const DepthSlice slices[RANGE_COUNT] = {SLICE_LENS_NEAR, SLICE_LENS_MIDDLE, SLICE_LENS_FAR};
    const float growth = powf(window.far_m / window.near_m, 1.0f / RANGE_COUNT);
    View ranges[RANGE_COUNT];
    for (int i = 0; i < RANGE_COUNT; i++) {
        float start_m = i ? ranges[i - 1].far_m : window.near_m;
        View view = window;
        view.slice = slices[i];
        view.near_m = i ? start_m * OVERLAP : start_m;
        view.far_m = start_m * growth;
        view.visible = cull_lens(frame, &view);
        draw_opaque(frame, &view);
        ranges[i] = view_starting_at(view, start_m);
    }
    draw_backdrop(frame, &ranges[RANGE_COUNT - 1]);

    for (int i = RANGE_COUNT - 1; i >= 0; i--)
        draw_blended(frame, &ranges[i]);
    draw_glass_in(frame, lens, &cover, DEPTH_TEST);
    draw_blended(frame, &cover);
}

const TelescopeTechnique telescope_portal = {
    .info = {.name = "portal",
             .summary = "the lens first, clipped for each eye, in depth slices of its own",
             .is_default = true},
    .before_opaque = record,
    .draws_rim = true,
};
