#include "passes/telescope/optics.h"

#include <float.h>

static const float AXIS_LIMIT_DEG = 80;

/* The most sides that leave one of the eight clip distances over. */
constexpr int SIDE_COUNT = WINDOW_PLANE_COUNT - 1;

/* From the lens' centre to a heptagon's sides. Its corners reach 11% farther: the window's stay on the black rim, and
 * the cover's on the bezel round that. */
static const float WINDOW_RADII = 1.01f;
static const float COVER_RADII = LENS_RIM_RADII + 0.01f;

static vec2s tangent_of(vec3s point, float least_depth)
{
    float depth = fmaxf(-point.z, least_depth);
    return (vec2s){{point.x / depth, point.y / depth}};
}

static vec2s clamped_axis(vec3s axis)
{
    float sideways = hypotf(axis.x, axis.y);
    return tangent_of(axis, fmaxf(sideways / tanf(glm_rad(AXIS_LIMIT_DEG)), FLT_EPSILON));
}

static Pose eye_from_lens(const Lens *lens, uint32_t eye)
{
    return pose_multiply(pose_inverse(lens->holder->cameras[eye].pose), lens->eyepiece);
}

static float near_plane_m(const Lens *lens)
{
    return lens->holder->near_m / lens->holder->geometry_scale;
}

/* The pixels that a square round the lens touches, once the near plane has cut it. */
static Rect screen_rect(const Lens *lens, uint32_t eye, float half_radii, float setback_m)
{
    Pose placed = eye_from_lens(lens, eye);
    bool from_behind = glms_vec3_dot(pose_forward(placed), placed.position) <= 0;
    if (from_behind || -placed.position.z > lens->holder->far_m / lens->holder->geometry_scale)
        return (Rect){};

    float near_m = near_plane_m(lens);
    float half_m = half_radii * lens->radius_m;
    vec3s corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            pose_point(placed, vec3_of(i == 0 || i == 3 ? -half_m : half_m, i < 2 ? -half_m : half_m, -setback_m));
    Rect screen = lens->holder->viewport;
    vec2s low = glms_vec2_fill(FLT_MAX);
    vec2s high = glms_vec2_fill(-FLT_MAX);
    for (int i = 0; i < 8; i++) {
        /* Each corner stands for itself or, behind the near plane, for where one of its two edges crosses that. */
        vec3s point = corners[i / 2];
        vec3s neighbour = corners[(i / 2 + (i % 2 ? 1 : 3)) % 4];
        if (-point.z < near_m && -neighbour.z < near_m)
            continue;
        if (-point.z < near_m)
            point = glms_vec3_lerp(point, neighbour, (near_m + point.z) / (point.z - neighbour.z));
        vec2s pixel = fov_pixel(view_fov(lens->holder, eye), screen, tangent_of(point, near_m));
        low = glms_vec2_minv(low, pixel);
        high = glms_vec2_maxv(high, pixel);
    }
    Rect rect = {(int32_t)glm_clamp(floorf(low.x), 0, (float)screen.right),
                 (int32_t)glm_clamp(floorf(low.y), 0, (float)screen.bottom),
                 (int32_t)glm_clamp(ceilf(high.x), 0, (float)screen.right),
                 (int32_t)glm_clamp(ceilf(high.y), 0, (float)screen.bottom)};
    return rect_is_empty(rect) ? (Rect){} : rect;
}

/* In the eye's space: the plane through the eye and one side of a heptagon round the lens. */
static vec3s edge_plane(Pose placed, int side, float distance_m)
{
    float angle = 2 * GLM_PIf * (float)side / SIDE_COUNT;
    vec3s outward = pose_direction(placed, vec3_of(sinf(angle), cosf(angle), 0));
    vec3s touching = glms_vec3_muladds(outward, distance_m, placed.position);
    vec3s along = glms_vec3_cross(outward, pose_forward(placed));
    return glms_vec3_normalize(glms_vec3_cross(along, touching));
}

/* In the eye's space: the directions in which the lens' plane lies beyond the near plane. */
static vec3s unclipped_plane(Pose placed, float near_m)
{
    vec3s facing = glms_vec3_negate(pose_forward(placed));
    float height_m = glms_vec3_dot(facing, placed.position) - LENS_DISC_SETBACK_M;
    return glms_vec3_normalize(vec3_of(facing.x, facing.y, facing.z + height_m / near_m));
}

/* Carries a plane through the eye over to the objective, where it bounds the same pixels. */
static vec4s through_lens(const LensEye *optics, Pose objective, vec3s plane)
{
    vec2s slope = {{plane.x * optics->magnification, plane.y * optics->magnification}};
    vec3s normal = glms_vec3_normalize(vec3_of(slope.x, slope.y, plane.z + glms_vec2_dot(slope, optics->offset)));
    return pose_plane(objective, glms_vec4(normal, 0));
}

static Camera objective_camera(const Lens *lens, uint32_t eye, vec3s objective)
{
    const LensEye *optics = &lens->eyes[eye];
    FieldOfView fov = fov_scaled(view_fov(lens->holder, eye), 1 / optics->magnification);
    Camera camera = {.pose = {lens->holder->cameras[eye].pose.orientation, objective},
                     .fov = {fov.left - optics->offset.x, fov.right + optics->offset.x, fov.up + optics->offset.y,
                             fov.down - optics->offset.y},
                     .blind = rect_is_empty(optics->rect),
                     .window_depth_m = INFINITY,
                     .has_window = true,
                     .stencil_bounds = optics->rect};

    Pose placed = eye_from_lens(lens, eye);
    for (int side = 0; side < SIDE_COUNT; side++)
        camera.window[side] =
            through_lens(optics, camera.pose, edge_plane(placed, side, WINDOW_RADII * lens->radius_m));
    camera.window[SIDE_COUNT] = through_lens(optics, camera.pose, unclipped_plane(placed, near_plane_m(lens)));
    return camera;
}

static LensEye eye_optics(const Lens *lens, uint32_t eye, const Telescope *telescope, const TelescopeState *state)
{
    Pose eye_from_frame = pose_inverse(lens->holder->cameras[eye].pose);
    vec3s center = pose_point(eye_from_frame, lens->eyepiece.position);
    float depth_m = fmaxf(-center.z, near_plane_m(lens));
    float magnification = telescope->field_of_view_deg > 0
                              ? lens->radius_m / depth_m / tanf(glm_rad(telescope->field_of_view_deg) / 2)
                              : telescope->magnification;
    magnification *= state->zoom;
    vec2s axis = glms_vec2_scale(clamped_axis(pose_direction(eye_from_frame, state->aim)), telescope->tracking);
    return (LensEye){.rect = screen_rect(lens, eye, LENS_DISC_RADII, LENS_DISC_SETBACK_M),
                     .magnification = magnification,
                     .offset = glms_vec2_sub(axis, glms_vec2_divs(tangent_of(center, depth_m), magnification))};
}

void lens_aim(Lens *lens, const Telescope *telescope, const TelescopeState *state, const View *world_view)
{
    lens->eyepiece = state->eyepiece;
    lens->radius_m = telescope->lens_radius_m;
    lens->view = *world_view;
    lens->view.near_m = near_plane_m(lens);
    lens->view.in_lens = true;
    lens->view.fog_density *= telescope->fog_factor;

    vec3s objective = pose_point(state->eyepiece, vec3_of(0, 0, -telescope->length_m));
    for (uint32_t eye = 0; eye < world_view->camera_count; eye++) {
        lens->eyes[eye] = eye_optics(lens, eye, telescope, state);
        lens->view.cameras[eye] = objective_camera(lens, eye, objective);
    }
}

Rect lens_rect(const Lens *lens)
{
    return rect_union(lens->eyes[EYE_LEFT].rect, lens->eyes[EYE_RIGHT].rect);
}

View lens_view(const Lens *lens, Rect viewport)
{
    return view_cropped(lens->view, viewport);
}

View lens_cover_view(const Lens *lens)
{
    View view = *lens->holder;
    view.clipped = true;
    view.skips_blind_eye = true;
    for (uint32_t eye = 0; eye < view.camera_count; eye++) {
        Camera *camera = &view.cameras[eye];
        Pose placed = eye_from_lens(lens, eye);
        for (int side = 0; side < SIDE_COUNT; side++)
            camera->window[side] =
                pose_plane(camera->pose, glms_vec4(edge_plane(placed, side, COVER_RADII * lens->radius_m), 0));
        camera->window[SIDE_COUNT] = pose_plane(lens->eyepiece, (vec4s){{0, 0, 1, 0}});
        camera->window_depth_m = -placed.position.z + 2 * COVER_RADII * lens->radius_m;
        camera->has_window = true;
        Rect rect = rect_union(lens->eyes[eye].rect, screen_rect(lens, eye, COVER_RADII, 0));
        camera->blind = rect_is_empty(rect);
        view.scissor = rect_union(view.scissor, rect);
    }
    return view;
}

mat4s lens_disc_transform(Pose eyepiece, float radius_m)
{
    mat4s placed = glms_translate_z(pose_matrix(eyepiece), -LENS_DISC_SETBACK_M);
    return glms_scale_uni(placed, LENS_DISC_RADII * radius_m);
}
