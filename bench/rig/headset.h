/* A display and where its eyes are. */
#pragma once

#include "passes/frame_state.h"

typedef struct {
    uint32_t width, height; /* of one eye at full size */
    uint32_t view_count;    /* 1 for a flat screen */
    FieldOfView fov;        /* the left eye's; the right eye mirrors it */
    float ipd_m;
    float hz;
} Headset;

/* With one view, both eyes are at the head. */
static inline void headset_eyes(const Headset *headset, Pose head, Eye eyes[EYE_COUNT])
{
    bool stereo = headset->view_count > 1;
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        float side_m = stereo ? (eye == EYE_LEFT ? -0.5f : 0.5f) * headset->ipd_m : 0;
        eyes[eye] = (Eye){{head.orientation, pose_point(head, vec3_of(side_m, 0, 0))}, headset->fov};
    }
    if (stereo) {
        eyes[EYE_RIGHT].fov.left = headset->fov.right;
        eyes[EYE_RIGHT].fov.right = headset->fov.left;
    }
}
