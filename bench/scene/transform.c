#include "bench/scene/transform.h"

#include "bench/scene/limits.h"

#include <math.h>

Turn turn_of(double angle_deg)
{
    double quarters = floor(angle_deg / 90 + 0.5);
    double x = (angle_deg - 90 * quarters) * (M_PI / 180);
    /* Taylor's series, which within 45 degrees are at a double's precision by the 17th power. */
    double sine = 1, cosine = 1;
    for (int n = 16; n > 0; n -= 2) {
        sine = 1 - sine * (x * x * (1.0 / (n * (n + 1))));
        cosine = 1 - cosine * (x * x * (1.0 / (n * (n - 1))));
    }
    sine *= x;
    const Turn turns[] = {{sine, cosine}, {cosine, -sine}, {-sine, -cosine}, {-cosine, sine}};
    return turns[(long)quarters & 3];
}

versors rotation_from_angles(Angles angles)
{
    Turn y = turn_of(angles.yaw_deg / 2), x = turn_of(angles.pitch_deg / 2), z = turn_of(angles.roll_deg / 2);
    return (versors){{(float)(y.cosine * x.sine * z.cosine + y.sine * x.cosine * z.sine),
                      (float)(y.sine * x.cosine * z.cosine - y.cosine * x.sine * z.sine),
                      (float)(y.cosine * x.cosine * z.sine - y.sine * x.sine * z.cosine),
                      (float)(y.cosine * x.cosine * z.cosine + y.sine * x.sine * z.sine)}};
}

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
