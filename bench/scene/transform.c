#include "bench/scene/transform.h"

#include "bench/scene/limits.h"

#include <math.h>

Transform transform_of(versors rotation, vec3s scale)
{
    double x = rotation.raw[0], y = rotation.raw[1], z = rotation.raw[2], w = rotation.raw[3];
    double s = 2 / (x * x + y * y + z * z + w * w);
    Transform transform = {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), 0},
                            {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), 0},
                            {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), 0}}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            transform.at[row][column] *= scale.raw[column];
    }
    return transform;
}

Transform transform_multiply(const Transform *a_from_b, const Transform *b_from_c)
{
    Transform product;
    for (int row = 0; row < 3; row++) {
        const double *a = a_from_b->at[row];
        for (int column = 0; column < 4; column++)
            product.at[row][column] =
                a[0] * b_from_c->at[0][column] + a[1] * b_from_c->at[1][column] + a[2] * b_from_c->at[2][column];
        product.at[row][3] += a[3];
    }
    return product;
}

double transform_determinant(const Transform *transform)
{
    const double *a = transform->at[0], *b = transform->at[1], *c = transform->at[2];
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
}

bool transform_to_affine(const Transform *transform, Affine *affine)
{
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            if (!(fabs(transform->at[row][column]) <= REACH_LIMIT_M))
                return false;
            affine->row[row].raw[column] = (float)transform->at[row][column];
        }
    }
    return fabs(transform_determinant(transform)) > 1e-30;
}
