/* The maths of placing objects. It uses only operations that IEEE 754 fixes to the bit, in a fixed order, and so
 * neither libm's sines nor cglm's vector code: a scene comes out the same on every machine. */
#pragma once

#include "bench/base/angles.h"
#include "passes/world.h"

/* The top three rows of a 4x4 matrix. */
typedef struct {
    double at[3][4];
} Transform;

#define TRANSFORM_IDENTITY ((Transform){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

/* Scales, then rotates. */
Transform transform_of(versors rotation, vec3s scale);

/* Returns a_from_c. */
Transform transform_multiply(const Transform *a_from_b, const Transform *b_from_c);

double transform_determinant(const Transform *transform);

/* Fails if it moves or enlarges past the limit on a scene's reach, or flattens past what floats can hold. */
bool transform_to_affine(const Transform *transform, Affine *affine);
