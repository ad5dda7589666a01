/* The space that a view's cameras see, as planes to test boxes against. */
#pragma once

#include "passes/world/box_tree.h"
#include "passes/world/view.h"

/* Planes are tested four at a time and all of them every time, since a branch to skip some costs more than they do. */
typedef float Lanes __attribute__((vector_size(16)));
typedef int32_t LaneMasks __attribute__((vector_size(16)));

typedef struct {
    Lanes x, y, z, w;
    LaneMasks camera; /* a bit for the camera that each plane bounds */
} PlaneGroup;

/* A camera has a frustum's planes. With a window, it has a bounding box's and the window's too. */
enum { BOX_SIDES = 6, CAMERA_PLANE_LIMIT = 2 * BOX_SIDES + WINDOW_PLANE_COUNT };

typedef struct {
    uint32_t group_count;
    int32_t cameras; /* a bit for each that is not blind */
    PlaneGroup groups[EYE_COUNT * CAMERA_PLANE_LIMIT / 4];
} Volume;

typedef enum { BOX_OUTSIDE, BOX_CROSSING, BOX_INSIDE } Overlap;

static inline Lanes lanes_abs(Lanes lanes)
{
    return (Lanes)((LaneMasks)lanes & INT32_MAX);
}

/* `of_parent` is the overlap of a box that holds this one, or BOX_CROSSING. */
static inline Overlap volume_test(const Volume *volume, const Box *box, Overlap of_parent)
{
    if (of_parent == BOX_INSIDE)
        return BOX_INSIDE;
    LaneMasks misses = {};
    LaneMasks cuts = {};
    for (const PlaneGroup *group = volume->groups; group < volume->groups + volume->group_count; group++) {
        Lanes center = group->x * box->center.x + group->y * box->center.y + (group->z * box->center.z + group->w);
        Lanes reach =
            lanes_abs(group->x) * box->half.x + lanes_abs(group->y) * box->half.y + lanes_abs(group->z) * box->half.z;
        misses |= (center < -reach) & group->camera;
        cuts |= (center < reach) & group->camera;
    }
    LaneMasks both = misses << EYE_COUNT | cuts;
    int32_t found = both[0] | both[1] | both[2] | both[3];
    bool some_camera_sees = found >> EYE_COUNT != volume->cameras;
    bool one_sees_all = (found & volume->cameras) != volume->cameras;
    return (Overlap)(some_camera_sees + one_sees_all);
}

/* In frame space. */
void volume_of_view(const View *view, Volume *volume);

/* The planes in another space, pushed out so that points may still move up or down by the margin. */
void volume_transform(const Volume *volume, const Affine *volume_from_other, float margin_m, Volume *other);
