/* The space that a view's cameras see, as planes to test boxes against. */
#pragma once

#include "passes/world/box_tree.h"
#include "passes/world/view.h"

#include <string.h>

/* Planes are tested four at a time. A frustum's sides are one group, and its ends another; a window adds three. */
typedef float Lanes __attribute__((vector_size(16)));
typedef int32_t LaneMasks __attribute__((vector_size(16)));

typedef struct {
    Lanes x, y, z, w;
} PlaneGroup;

enum { GROUP_LIMIT = 3 + WINDOW_PLANE_COUNT / 4, CAMERA_MISSES = 1 << GROUP_LIMIT };

typedef struct {
    PlaneGroup groups[EYE_COUNT][GROUP_LIMIT];
} Volume;

/* For each camera, a bit for each group of planes that a box may cross, or CAMERA_MISSES. What lies in the box inherits
 * it. */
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

static inline Lanes lanes_abs(Lanes lanes)
{
    return (Lanes)((LaneMasks)lanes & INT32_MAX);
}

static inline bool any_negative(Lanes lanes)
{
    uint64_t halves[2];
    memcpy(halves, &lanes, sizeof halves);
    return (halves[0] | halves[1]) & 0x8000000080000000u;
}

static inline Crossings volume_test(const Volume *volume, const Box *box, Crossings crossings)
{
    if (crossings_inside(crossings))
        return crossings;
    for (int camera = 0; camera < EYE_COUNT; camera++) {
        for (uint32_t left = crossings.of[camera] & ~(uint32_t)CAMERA_MISSES; left; left &= left - 1) {
            int index = __builtin_ctz(left);
            const PlaneGroup *group = &volume->groups[camera][index];
            Lanes center = group->x * box->center.x + group->y * box->center.y + group->z * box->center.z + group->w;
            Lanes reach = lanes_abs(group->x) * box->half.x + lanes_abs(group->y) * box->half.y +
                          lanes_abs(group->z) * box->half.z;
            if (any_negative(center + reach)) {
                crossings.of[camera] = CAMERA_MISSES;
                break;
            }
            crossings.of[camera] &= (uint16_t) ~((uint32_t)!any_negative(center - reach) << index);
        }
    }
    return crossings;
}

/* In frame space. Returns the crossings of a box that has met no plane yet. */
Crossings volume_of_view(const View *view, Volume *volume);

/* The crossed planes in another space, pushed out so that points may still move up or down by the margin. */
void volume_transform(const Volume *volume, Crossings crossings, const Affine *volume_from_other, float margin_m,
                      Volume *other);
