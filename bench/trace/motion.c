#include "bench/trace/motion.h"

vec3s turn_between(versors from, versors to)
{
    versors change = glms_quat_mul(to, glms_quat_conjugate(from));
    vec3s axis = vec3_of(change.x, change.y, change.z);
    double sine = glms_vec3_norm(axis);
    if (sine == 0)
        return axis;
    double angle = 2 * atan2(sine, fabsf(change.w));
    return glms_vec3_scale(axis, (float)copysign(angle / sine, change.w));
}

versors orientation_turned(versors orientation, vec3s turn)
{
    double angle = glms_vec3_norm(turn);
    if (angle == 0)
        return orientation;
    vec3s axis = glms_vec3_scale(turn, (float)(sin(angle / 2) / angle));
    versors change = {{axis.x, axis.y, axis.z, (float)cos(angle / 2)}};
    return glms_quat_normalize(glms_quat_mul(change, orientation));
}

static versors orientation_between(versors from, versors to, float share)
{
    return orientation_turned(from, glms_vec3_scale(turn_between(from, to), share));
}

Pose pose_between(Pose from, Pose to, float share)
{
    return (Pose){orientation_between(from.orientation, to.orientation, share),
                  glms_vec3_lerp(from.position, to.position, share)};
}

Pose body_under(Pose head)
{
    /* A head that looks straight down has no heading of its own, but its crown points ahead. */
    vec3s forward = pose_forward(head);
    float steepness = glm_smoothstep(0.9f, 1, fabsf(forward.y));
    vec3s heading = glms_vec3_add(forward, pose_direction(head, vec3_of(0, -forward.y * steepness, 0)));
    double yaw = atan2(-(double)heading.x, -(double)heading.z);
    return (Pose){{{0, (float)sin(yaw / 2), 0, (float)cos(yaw / 2)}}, head.position};
}
