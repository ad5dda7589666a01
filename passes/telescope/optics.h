/* What the lens shows, as pure geometry that every technique shares.
 * In an eye's tangent coordinates, with c the lens' centre, a the telescope's axis and m the magnification,
 * the pixel at t shows the direction u = tracking * a + (t - c) / m from the objective. */
#pragma once

#include "passes/technique.h"
#include "passes/telescope/lens_sizes.h"
#include "passes/world/view.h"

/* The lens' disc lies this far behind the tube's rim. */
constexpr float LENS_DISC_SETBACK_M = 0.0003f;

typedef struct {
    Rect rect; /* on the screen; empty if this eye cannot see the lens */
    float magnification;
    vec2s offset; /* u = t / magnification + offset */
} LensEye;

struct Lens {
    const View *holder;    /* the view that draws the tube */
    uint32_t holder_layer; /* and its ITEM_ layer */

    Pose eyepiece;
    float radius_m;
    LensEye eyes[EYE_COUNT];
    View view; /* from the objective, over the whole screen */
};

/* Fills in all but the holder. */
void lens_aim(Lens *lens, const Telescope *telescope, const TelescopeState *state, const View *world_view);

/* The union of the eyes' rectangles. */
Rect lens_rect(const Lens *lens);

/* The view through the lens, fitted to a rectangle of the screen. Each camera's window is a heptagon round the
 * lens, whose corners the tube's rim covers. */
View lens_view(const Lens *lens, Rect viewport);

/* The holder's view, clipped to what lies between the eyes and a heptagon round the rim. */
View lens_cover_view(const Lens *lens);

mat4s lens_disc_transform(Pose eyepiece, float radius_m);
