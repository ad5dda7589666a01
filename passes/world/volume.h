/* The space that a view's cameras see, as planes to test boxes against. */
#pragma once

#include "passes/world/box_tree.h"
#include "passes/world/view.h"

enum { VOLUME_PLANE_LIMIT = 6 + WINDOW_PLANE_COUNT, CAMERA_MISSES = 1 << VOLUME_PLANE_LIMIT };

typedef struct {
    vec4s planes[EYE_COUNT][VOLUME_PLANE_LIMIT];
} Volume;

/* For each camera, a bit for each plane that a box may cross, or CAMERA_MISSES. What lies in the box inherits it. */
typedef struct {
    uint16_t of[EYE_COUNT];
} Crossings;

static inline bool crossings_outside(Crossings crossings)
{
    return crossings.of[EYE_LEFT] & crossings.of[EYE_RIGHT] & CAMERA_MISSES;
}

static inline bool crossings_inside(Crossings crossings)
{
    return !crossings.of[EYE_LEFT] || !crossings.of[EYE_RIGHT];
}

static inline Crossings volume_test(const Volume *volume, const Box *box, Crossings crossings)
{
    if (crossings_inside(crossings))
        return crossings;
    for (int camera = 0; camera < EYE_COUNT; camera++) {
        for (uint32_t left = crossings.of[camera] & ~(uint32_t)CAMERA_MISSES; left; left &= left - 1) {
            int index = __builtin_ctz(left);
            const vec4s *plane = &volume->planes[camera][index];
            float center = plane->x * box->center.x + plane->y * box->center.y + plane->z * box->center.z + plane->w;
            float reach = fabsf(plane->x) * box->half.x + fabsf(plane->y) * box->half.y + fabsf(plane->z) * box->half.z;
            if (center < -reach) {
                crossings.of[camera] = CAMERA_MISSES;
                break;
            }
            if (center >= reach)
                crossings.of[camera] &= (uint16_t) ~(1u << index);
        }
    }
    return crossings;
}

/* In frame space. Returns the crossings of a box that has met no plane yet. */
Crossings volume_of_view(const View *view, Volume *volume);

/* The crossed planes in another space, pushed out so that points may still move up or down by the margin. */
void volume_transform(const Volume *volume, Crossings crossings, const Affine *volume_from_other, float margin_m,
                      Volume *other);
