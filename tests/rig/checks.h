/* Measures that the rig's tests share. */
#pragma once

#include "bench/base/random.h"
#include "bench/trace/motion.h"
#include "passes/frame_state.h"

#include <criterion/criterion.h>

#define assert_near(actual, expected, tolerance)                                             \
    cr_assert_leq(glms_vec3_distance(actual, expected), tolerance, "%s is %g away", #actual, \
                  glms_vec3_distance(actual, expected))

static inline float degrees_apart(versors a, versors b)
{
    return glm_deg(glms_vec3_norm(turn_between(a, b)));
}

static inline float eye_distance_m(const FrameState *state, int eye)
{
    return glms_vec3_distance(state->eyes[eye].pose.position, state->telescope.eyepiece.position);
}

static inline vec3s random_vector(Random *random, float most)
{
    vec3s vector;
    for (int axis = 0; axis < 3; axis++)
        vector.raw[axis] = random_between(random, -most, most);
    return vector;
}

static inline Pose random_pose(Random *random, float most_m)
{
    versors orientation = orientation_turned(POSE_IDENTITY.orientation, random_vector(random, 3));
    return (Pose){orientation, random_vector(random, most_m)};
}

static inline bool same_pose(Pose a, Pose b)
{
    return glms_vec3_eqv(a.position, b.position) && glm_vec4_eqv(a.orientation.raw, b.orientation.raw);
}

/* Exactly, but for the time. */
static inline bool same_state(const FrameState *a, const FrameState *b)
{
    bool same = same_pose(a->telescope.eyepiece, b->telescope.eyepiece) &&
                glms_vec3_eqv(a->telescope.aim, b->telescope.aim) && a->telescope.length_m == b->telescope.length_m &&
                a->telescope.open == b->telescope.open;
    for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++)
        same &= same_pose(a->anchors[anchor], b->anchors[anchor]);
    return same;
}
