#include "passes/world/volume.h"

static uint32_t camera_planes(const View *view, uint32_t index, vec4s *planes)
{
    const Camera *camera = &view->cameras[index];
    FieldOfView fov = view_fov(view, index);
    float widens = view->orthographic ? 0 : 1;
    const vec4s frustum[] = {
        {{1, 0, -fov.left * widens, fov.left * (1 - widens)}}, {{-1, 0, -fov.right * widens, fov.right * (1 - widens)}},
        {{0, 1, -fov.down * widens, fov.down * (1 - widens)}}, {{0, -1, -fov.up * widens, fov.up * (1 - widens)}},
        {{0, 0, -1, -view->near_m / view->geometry_scale}},    {{0, 0, 1, view->far_m / view->geometry_scale}},
    };
    uint32_t count = 0;
    for (uint32_t i = 0; camera->has_window && i < WINDOW_PLANE_COUNT; i++)
        planes[count++] = camera->window[i];
    for (uint32_t i = 0; i < COUNT_OF(frustum); i++)
        planes[count++] = pose_plane(camera->pose, frustum[i]);
    return count;
}

Crossings volume_of_view(const View *view, Volume *volume)
{
    Crossings all = {{CAMERA_MISSES, CAMERA_MISSES}};
    for (uint32_t camera = 0; camera < view->camera_count; camera++)
        if (!view->cameras[camera].blind)
            all.of[camera] = (uint16_t)((1u << camera_planes(view, camera, volume->planes[camera])) - 1);
    return all;
}

void volume_transform(const Volume *volume, Crossings crossings, const Affine *volume_from_other, float margin_m,
                      Volume *other)
{
    for (int camera = 0; camera < EYE_COUNT; camera++) {
        for (uint32_t left = crossings.of[camera] & ~(uint32_t)CAMERA_MISSES; left; left &= left - 1) {
            int index = __builtin_ctz(left);
            vec4s plane = volume->planes[camera][index];
            vec4s moved = {{0, 0, 0, plane.w + margin_m * fabsf(plane.y)}};
            for (int axis = 0; axis < 3; axis++)
                moved = glms_vec4_muladds(volume_from_other->row[axis], plane.raw[axis], moved);
            other->planes[camera][index] = moved;
        }
    }
}
