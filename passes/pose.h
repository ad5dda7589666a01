/* Rigid transforms. Metres; right-handed, +Y up, -Z forward; quaternions are x, y, z, w, as in OpenXR. */
#pragma once

#include <cglm/struct.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    versors orientation;
    vec3s position;
} Pose;

#define POSE_IDENTITY ((Pose){.orientation = {{0, 0, 0, 1}}})

static inline vec3s vec3_of(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

static inline vec3s pose_direction(Pose parent_from_child, vec3s direction)
{
    return glms_quat_rotatev(parent_from_child.orientation, direction);
}

static inline vec3s pose_point(Pose parent_from_child, vec3s point)
{
    return glms_vec3_add(parent_from_child.position, pose_direction(parent_from_child, point));
}

static inline vec3s pose_forward(Pose pose)
{
    return pose_direction(pose, vec3_of(0, 0, -1));
}

/* Returns a_from_c. */
static inline Pose pose_multiply(Pose a_from_b, Pose b_from_c)
{
    return (Pose){.orientation = glms_quat_mul(a_from_b.orientation, b_from_c.orientation),
                  .position = pose_point(a_from_b, b_from_c.position)};
}

static inline Pose pose_inverse(Pose pose)
{
    Pose inverse = {.orientation = glms_quat_conjugate(pose.orientation)};
    inverse.position = pose_direction(inverse, glms_vec3_negate(pose.position));
    return inverse;
}

static inline mat4s pose_matrix(Pose pose)
{
    mat4s matrix = glms_quat_mat4(pose.orientation);
    matrix.col[3] = glms_vec4(pose.position, 1);
    return matrix;
}
