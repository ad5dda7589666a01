/* Moving between poses. */
#pragma once

#include "bench/base/angles.h"

/* Along the short arc, at a steady rate. */
Pose pose_between(Pose from, Pose to, float share);

/* The short way from one orientation to another, as an axis in their parent's space times radians. */
vec3s turn_between(versors from, versors to);
versors orientation_turned(versors orientation, vec3s turn);

/* At the head, turned by its yaw alone. */
Pose body_under(Pose head);
