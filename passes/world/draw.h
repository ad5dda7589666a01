/* Issues a view's draws. Every view goes through these, with the same shaders, order and instancing. */
#pragma once

#include "passes/frame.h"

/* Sets the viewport and the cameras. The functions below call it themselves. */
void use_view(Frame *frame, const View *view);

/* The VARIANT_ bits that the view asks of every shader. */
uint32_t view_variant(const View *view);

/* The depth of the opaque surfaces, in a pass that has no colour. */
void draw_shadow_casters(Frame *frame, const View *view);

void draw_opaque(Frame *frame, const View *view);
void draw_blended(Frame *frame, const View *view);

/* The sky, if the world has one, wherever depth is still clear. */
void draw_sky(Frame *frame, const View *view);

/* The sky or the background, as an opaque surface at the far end of the view's slice. */
void draw_backdrop(Frame *frame, const View *view);

/* Opaque surfaces, sky and blended surfaces. */
void draw_world(Frame *frame, const View *view);

/* Black, and nearer than anything, where the headset's optics show nothing. */
void draw_hidden_area(Frame *frame);
