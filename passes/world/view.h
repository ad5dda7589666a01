/* A view is plain data. The eyes, the lens, a second camera and the shadow map are all drawn from one.
 * Positions are in frame space: the world's, moved so that the head is at zero and floats keep their precision. */
#pragma once

#include "passes/frame_state.h"
#include "passes/gpu/pipeline.h"

/* Pixels from the top left; right and bottom are exclusive. */
typedef struct {
    int32_t left, top, right, bottom;
} Rect;

/* The part of the depth buffer's range that a view's depth is mapped to. Greater is nearer. */
typedef struct {
    float far, near;
} DepthSlice;

/* Each slice hides all of those before it. The world's starts at zero, where floats are densest. */
#define SLICE_WORLD ((DepthSlice){0, 0.25f})
#define SLICE_VIEWMODEL ((DepthSlice){0.25f, 0.3125f})
#define SLICE_LENS_FAR ((DepthSlice){0.3125f, 0.5f})
#define SLICE_LENS_MIDDLE ((DepthSlice){0.5f, 0.625f})
#define SLICE_LENS_NEAR ((DepthSlice){0.625f, 0.75f})
#define SLICE_LENS_COVER ((DepthSlice){0.75f, 1})

/* As many clip distances as Vulkan promises. */
enum { WINDOW_PLANE_COUNT = 8 };

typedef struct {
    Pose pose;
    FieldOfView fov; /* metres from the axis, in an orthographic view */
    bool blind;      /* it sees nothing of this view, although multiview sends it every draw */
    /* Planes that narrow what it sees: a point p is inside where dot(plane, (p, 1)) >= 0. */
    vec4s window[WINDOW_PLANE_COUNT];
    float window_depth_m; /* at which those planes close, or infinity */
    bool has_window;
    Rect stencil_bounds; /* in a view that tests the stencil, it passes nowhere else */
} Camera;

typedef struct Draw Draw;

/* What culling found, in the order in which to draw it. It lasts for the frame. */
typedef struct {
    const Draw *draws;
    uint32_t opaque_count, count;
} Visible;

typedef struct {
    Camera cameras[EYE_COUNT];
    uint32_t camera_count;
    float near_m, far_m;
    float geometry_scale; /* about each camera, before the near and far planes apply */
    Rect viewport;
    Rect scissor; /* unless empty. Unlike a cropped viewport, it leaves every edge on the same samples */
    DepthSlice slice;

    float fog_density;
    float shadow_reach_m; /* from the head; zero where nothing receives shadows */
    StencilMode stencil;
    bool in_lens; /* leaves out what is hidden from the lens, and is exempt from ambient occlusion */
    bool clipped; /* the GPU clips to each camera's window */
    bool skips_blind_eye;
    bool orthographic;
    bool borrows_visible; /* its list is the eyes' of the world, and was not culled to it */

    /* The first-person shader variant moves depth into the slice, and scales the cameras' tangents by this. */
    bool first_person;
    float first_person_fov_scale;

    Visible visible;
} View;

static inline bool rect_is_empty(Rect rect)
{
    return rect.right <= rect.left || rect.bottom <= rect.top;
}

static inline Rect view_scissor(const View *view)
{
    return rect_is_empty(view->scissor) ? view->viewport : view->scissor;
}

Rect rect_union(Rect a, Rect b);

FieldOfView fov_scaled(FieldOfView fov, float scale);

/* What an eye's tangents are multiplied by to give it a vertical field of view; 1 if that is zero. */
float fov_scale_for(FieldOfView eye, float vertical_deg);

/* Tangent coordinates, +x right and +y up, to pixels in the viewport, and back. */
vec2s fov_pixel(FieldOfView fov, Rect viewport, vec2s tangent);
vec2s fov_tangent(FieldOfView fov, Rect viewport, vec2s pixel);

/* The part of a field of view that a rectangle within its viewport shows. */
FieldOfView fov_within(FieldOfView fov, Rect viewport, Rect part);

/* Vulkan's clip space, reversed: +y is down, and depth is 1 at the near plane and 0 at the far one. */
mat4s projection_perspective(FieldOfView fov, float near_m, float far_m);
mat4s projection_orthographic(FieldOfView extent_m, float near_m, float far_m);

/* Gives every camera that vertical field of view, unless it is zero. */
void view_override_fov(View *view, float vertical_deg);

/* The same picture, in a part of the viewport only. */
View view_cropped(View view, Rect part);

/* The same depths, from a farther near plane only. */
View view_starting_at(View view, float near_m);

/* The field of view that a camera's pixels show, after the first-person variant. */
FieldOfView view_fov(const View *view, uint32_t camera);

mat4s view_clip_from_frame(const View *view, uint32_t camera, FieldOfView fov);

/* Takes a plane from a pose's own space to its parent's. */
vec4s pose_plane(Pose pose, vec4s plane);
