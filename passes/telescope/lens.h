/* Draws of the lens' disc, and the lists of what is seen through it. */
#pragma once

#include "passes/world/draw.h"

typedef enum {
    LENS_MARK_STENCIL,  /* where the disc is visible */
    LENS_RESET_DEPTH,   /* to the far plane, and colour to the background, where it is marked */
    LENS_RESTORE_DEPTH, /* to the disc's own, where it is marked */
} LensStep;

void draw_lens(Frame *frame, const Lens *lens, LensStep step);

/* Keeps the later draws of a view through the lens within its cameras' windows, or on the lens' disc. */
void clip_to_windows(Frame *frame, const Lens *lens, View *view);

/* The black ring round the lens. `view` is the holder's, or one made from it. */
void draw_rim(Frame *frame, View view);

/* The glass and the reticle, unless the scene leaves them out. They lie on the disc's own depth. */
void draw_glass(Frame *frame, const Lens *lens);

/* The same, in a view made from the holder's. */
void draw_glass_in(Frame *frame, const Lens *lens, const View *view, DepthMode depth);

/* The disc in a technique's own pipeline; the input and the first-person variant are filled in. */
void draw_disc(Frame *frame, const Lens *lens, const View *view, PipelineState state);

Visible cull_lens(Frame *frame, const View *view);

/* North Star's pass, given its list. */
void stencil_pass(Frame *frame, const Lens *lens, View *view);
