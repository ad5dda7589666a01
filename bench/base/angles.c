#include "bench/base/angles.h"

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
