#include "passes/world/view.h"

Rect rect_union(Rect a, Rect b)
{
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    return (Rect){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                  a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

FieldOfView fov_scaled(FieldOfView fov, float scale)
{
    return (FieldOfView){fov.left * scale, fov.right * scale, fov.up * scale, fov.down * scale};
}

float fov_scale_for(FieldOfView eye, float vertical_deg)
{
    return vertical_deg > 0 ? 2 * tanf(glm_rad(vertical_deg) / 2) / (eye.up + eye.down) : 1;
}

vec2s fov_pixel(FieldOfView fov, Rect viewport, vec2s tangent)
{
    float across = (tangent.x + fov.left) / (fov.left + fov.right);
    float down = (fov.up - tangent.y) / (fov.up + fov.down);
    return (vec2s){{glm_lerp((float)viewport.left, (float)viewport.right, across),
                    glm_lerp((float)viewport.top, (float)viewport.bottom, down)}};
}

vec2s fov_tangent(FieldOfView fov, Rect viewport, vec2s pixel)
{
    float across = (pixel.x - (float)viewport.left) / (float)(viewport.right - viewport.left);
    float down = (pixel.y - (float)viewport.top) / (float)(viewport.bottom - viewport.top);
    return (vec2s){{glm_lerp(-fov.left, fov.right, across), glm_lerp(fov.up, -fov.down, down)}};
}

FieldOfView fov_within(FieldOfView fov, Rect viewport, Rect part)
{
    vec2s top_left = fov_tangent(fov, viewport, (vec2s){{(float)part.left, (float)part.top}});
    vec2s bottom_right = fov_tangent(fov, viewport, (vec2s){{(float)part.right, (float)part.bottom}});
    return (FieldOfView){-top_left.x, bottom_right.x, top_left.y, -bottom_right.y};
}

mat4s projection_perspective(FieldOfView fov, float near_m, float far_m)
{
    float width = fov.left + fov.right;
    float height = fov.up + fov.down;
    float depth = near_m / (far_m - near_m);
    return (mat4s){.col = {{{2 / width, 0, 0, 0}},
                           {{0, -2 / height, 0, 0}},
                           {{(fov.right - fov.left) / width, (fov.down - fov.up) / height, depth, -1}},
                           {{0, 0, depth * far_m, 0}}}};
}

mat4s projection_orthographic(FieldOfView extent_m, float near_m, float far_m)
{
    float width = extent_m.left + extent_m.right;
    float height = extent_m.up + extent_m.down;
    float depth = 1 / (far_m - near_m);
    return (mat4s){.col = {{{2 / width, 0, 0, 0}},
                           {{0, -2 / height, 0, 0}},
                           {{0, 0, depth, 0}},
                           {{(extent_m.left - extent_m.right) / width, (extent_m.up - extent_m.down) / height,
                             depth * far_m, 1}}}};
}

void view_override_fov(View *view, float vertical_deg)
{
    float scale = fov_scale_for(view->cameras[EYE_LEFT].fov, vertical_deg);
    for (uint32_t camera = 0; camera < view->camera_count; camera++)
        view->cameras[camera].fov = fov_scaled(view->cameras[camera].fov, scale);
}

View view_cropped(View view, Rect part)
{
    for (uint32_t camera = 0; camera < view.camera_count; camera++)
        view.cameras[camera].fov = fov_within(view.cameras[camera].fov, view.viewport, part);
    view.viewport = part;
    return view;
}

View view_starting_at(View view, float near_m)
{
    float depth = (1 / near_m - 1 / view.far_m) / (1 / view.near_m - 1 / view.far_m);
    view.slice.near = glm_lerp(view.slice.far, view.slice.near, depth);
    view.near_m = near_m;
    return view;
}

FieldOfView view_fov(const View *view, uint32_t camera)
{
    return fov_scaled(view->cameras[camera].fov, view->first_person ? view->first_person_fov_scale : 1);
}

mat4s view_clip_from_frame(const View *view, uint32_t camera, FieldOfView fov)
{
    mat4s projection = view->orthographic ? projection_orthographic(fov, view->near_m, view->far_m)
                                          : projection_perspective(fov, view->near_m, view->far_m);
    return glms_mat4_mul(glms_scale_uni(projection, view->geometry_scale),
                         pose_matrix(pose_inverse(view->cameras[camera].pose)));
}

vec4s pose_plane(Pose pose, vec4s plane)
{
    vec3s normal = pose_direction(pose, glms_vec3(plane));
    return glms_vec4(normal, plane.w - glms_vec3_dot(normal, pose.position));
}
