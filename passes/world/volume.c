#include "passes/world/volume.h"

#include <string.h>

/* Six planes along the world's axes, round all that a camera sees through its window. A box that is far larger than a
 * narrow volume crosses every one of that volume's own planes, although it may lie well clear of it. */
static void bounding_planes(const View *view, uint32_t index, vec4s planes[BOX_SIDES])
{
    const Camera *camera = &view->cameras[index];
    FieldOfView fov = fov_within(view_fov(view, index), view->viewport, view_scissor(view));
    mat4s frame_from_camera = pose_matrix(camera->pose);
    float depths_m[] = {view->near_m / view->geometry_scale,
                        fminf(view->far_m / view->geometry_scale, camera->window_depth_m)};
    vec3s low = glms_vec3_fill(INFINITY);
    vec3s high = glms_vec3_fill(-INFINITY);
    for (int i = 0; i < 8; i++) {
        vec3s direction = vec3_of(i & 1 ? fov.right : -fov.left, i & 2 ? fov.up : -fov.down, -1);
        vec3s corner = glms_mat4_mulv3(frame_from_camera, glms_vec3_scale(direction, depths_m[i / 4]), 1);
        low = glms_vec3_minv(low, corner);
        high = glms_vec3_maxv(high, corner);
    }
    for (int axis = 0; axis < 3; axis++) {
        planes[axis] = (vec4s){.w = -low.raw[axis]};
        planes[axis].raw[axis] = 1;
        planes[3 + axis] = (vec4s){.w = high.raw[axis]};
        planes[3 + axis].raw[axis] = -1;
    }
}

/* Returns how many it made. */
static uint32_t camera_planes(const View *view, uint32_t index, vec4s planes[CAMERA_PLANE_LIMIT])
{
    const Camera *camera = &view->cameras[index];
    FieldOfView fov = view_fov(view, index);
    float widens = view->orthographic ? 0 : 1;
    const vec4s frustum[BOX_SIDES] = {
        {{1, 0, -fov.left * widens, fov.left * (1 - widens)}}, {{-1, 0, -fov.right * widens, fov.right * (1 - widens)}},
        {{0, 1, -fov.down * widens, fov.down * (1 - widens)}}, {{0, -1, -fov.up * widens, fov.up * (1 - widens)}},
        {{0, 0, -1, -view->near_m / view->geometry_scale}},    {{0, 0, 1, view->far_m / view->geometry_scale}},
    };
    for (uint32_t i = 0; i < COUNT_OF(frustum); i++)
        planes[i] = pose_plane(camera->pose, frustum[i]);
    if (!camera->has_window)
        return COUNT_OF(frustum);

    bounding_planes(view, index, planes + BOX_SIDES);
    memcpy(planes + 2 * BOX_SIDES, camera->window, sizeof camera->window);
    return CAMERA_PLANE_LIMIT;
}

void volume_of_view(const View *view, Volume *volume)
{
    *volume = (Volume){};
    uint32_t total = 0;
    for (uint32_t camera = 0; camera < view->camera_count; camera++) {
        if (view->cameras[camera].blind)
            continue;
        vec4s planes[CAMERA_PLANE_LIMIT];
        uint32_t count = camera_planes(view, camera, planes);
        for (uint32_t i = 0; i < count; i++, total++) {
            PlaneGroup *group = &volume->groups[total / 4];
            group->x[total % 4] = planes[i].x;
            group->y[total % 4] = planes[i].y;
            group->z[total % 4] = planes[i].z;
            group->w[total % 4] = planes[i].w;
            group->camera[total % 4] = 1 << camera;
        }
        volume->cameras |= 1 << camera;
    }
    volume->group_count = (total + 3) / 4;
}

void volume_transform(const Volume *volume, const Affine *volume_from_other, float margin_m, Volume *other)
{
    const vec4s *rows = volume_from_other->row;
    other->group_count = volume->group_count;
    other->cameras = volume->cameras;
    for (uint32_t i = 0; i < volume->group_count; i++) {
        PlaneGroup group = volume->groups[i];
        other->groups[i] = (PlaneGroup){
            group.x * rows[0].x + group.y * rows[1].x + group.z * rows[2].x,
            group.x * rows[0].y + group.y * rows[1].y + group.z * rows[2].y,
            group.x * rows[0].z + group.y * rows[1].z + group.z * rows[2].z,
            group.x * rows[0].w + group.y * rows[1].w + group.z * rows[2].w + group.w + margin_m * lanes_abs(group.y),
            group.camera,
        };
    }
}
