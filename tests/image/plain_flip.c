#include "tests/image/plain_flip.h"

#include <math.h>

typedef struct {
    double of[3];
} Color;

static const double white[3] = {0.9504286, 1, 1.0889004};

static Color multiply(const double matrix[3][3], Color color)
{
    Color result = {};
    for (int i = 0; i < 9; i++)
        result.of[i / 3] += matrix[i / 3][i % 3] * color.of[i % 3];
    return result;
}

static Color relative_xyz(Color rgb)
{
    static const double matrix[3][3] = {
        {0.4123866, 0.3575915, 0.1804505}, {0.2126368, 0.7151830, 0.0721802}, {0.0193306, 0.1191972, 0.9503726}};
    Color xyz = multiply(matrix, rgb);
    return (Color){{xyz.of[0] / white[0], xyz.of[1] / white[1], xyz.of[2] / white[2]}};
}

static Color opponents(Color xyz)
{
    return (Color){{116 * xyz.of[1] - 16, 500 * (xyz.of[0] - xyz.of[1]), 200 * (xyz.of[1] - xyz.of[2])}};
}

static Color ycxcz_at(Image image, int x, int y)
{
    const uint8_t *pixel = image_pixel(image, fmin(fmax(x, 0), image.width - 1), fmin(fmax(y, 0), image.height - 1));
    Color rgb;
    for (int i = 0; i < 3; i++)
        rgb.of[i] = pixel[i] <= 10 ? pixel[i] / 255.0 / 12.92 : pow((pixel[i] / 255.0 + 0.055) / 1.055, 2.4);
    return opponents(relative_xyz(rgb));
}

static Color rgb_from_ycxcz(Color color)
{
    static const double matrix[3][3] = {
        {3.2410033, -1.5373990, -0.4986159}, {-0.9692243, 1.8759301, 0.0415542}, {0.0556394, -0.2040112, 1.0571489}};
    double y = (color.of[0] + 16) / 116;
    return multiply(matrix, (Color){{(y + color.of[1] / 500) * white[0], y, (y - color.of[2] / 200) * white[2]}});
}

static Color hunt_lab(Color rgb)
{
    for (int i = 0; i < 3; i++)
        rgb.of[i] = fmin(fmax(rgb.of[i], 0), 1);
    Color xyz = relative_xyz(rgb);
    for (int i = 0; i < 3; i++)
        xyz.of[i] = xyz.of[i] > 216.0 / 24389 ? cbrt(xyz.of[i]) : xyz.of[i] * 841 / 108 + 4.0 / 29;
    Color lab = opponents(xyz);
    return (Color){{lab.of[0], 0.01 * lab.of[0] * lab.of[1], 0.01 * lab.of[0] * lab.of[2]}};
}

static double distance(Color a, Color b)
{
    return pow(fabs(a.of[0] - b.of[0]) + hypot(a.of[1] - b.of[1], a.of[2] - b.of[2]), 0.7);
}

static Color seen_color(Image image, double ppd, int x, int y)
{
    static const double terms[3][4] = {{1, 0.0047, 0, 1}, {1, 0.0053, 0, 1}, {34.1, 0.04, 13.5, 0.025}};
    int radius = (int)ceil(3 * sqrt(0.04 / (2 * M_PI * M_PI)) * ppd);
    Color sum = {};
    Color total = {};
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            Color color = ycxcz_at(image, x + dx, y + dy);
            for (int i = 0; i < 6; i++) {
                const double *term = &terms[i / 2][i % 2 == 0 ? 0 : 2];
                double weight = term[0] * sqrt(M_PI / term[1]) * exp(-pow(M_PI * hypot(dx, dy) / ppd, 2) / term[1]);
                sum.of[i / 2] += weight * color.of[i / 2];
                total.of[i / 2] += weight;
            }
        }
    }
    return hunt_lab(
        rgb_from_ycxcz((Color){{sum.of[0] / total.of[0], sum.of[1] / total.of[1], sum.of[2] / total.of[2]}}));
}

static double feature(Image image, double ppd, int x, int y, bool point)
{
    double deviation = 0.082 * ppd / 2;
    int radius = (int)ceil(3 * deviation);
    double sums[2][2] = {{0}}; /* by axis, then by the weight's sign */
    double totals[2] = {};
    for (int across = -radius; across <= radius; across++) {
        for (int along = -radius; along <= radius; along++) {
            double weight =
                (point ? pow(along / deviation, 2) - 1 : -along) * exp(-pow(hypot(along, across) / deviation, 2) / 2);
            sums[0][weight > 0] += weight * (ycxcz_at(image, x + along, y + across).of[0] + 16) / 116;
            sums[1][weight > 0] += weight * (ycxcz_at(image, x + across, y + along).of[0] + 16) / 116;
            totals[weight > 0] += fabs(weight);
        }
    }
    return hypot(sums[0][0] / totals[0] + sums[0][1] / totals[1], sums[1][0] / totals[0] + sums[1][1] / totals[1]);
}

double plain_flip(Image reference, Image test, double ppd, int x, int y)
{
    double most = distance(hunt_lab((Color){{0, 1, 0}}), hunt_lab((Color){{0, 0, 1}}));
    double color = distance(seen_color(reference, ppd, x, y), seen_color(test, ppd, x, y));
    color = color < 0.4 * most ? 0.95 * color / (0.4 * most) : 0.95 + 0.05 * (color - 0.4 * most) / (0.6 * most);
    double edge = fabs(feature(reference, ppd, x, y, false) - feature(test, ppd, x, y, false));
    double point = fabs(feature(reference, ppd, x, y, true) - feature(test, ppd, x, y, true));
    return pow(color, 1 - sqrt(fmax(edge, point) / sqrt(2)));
}
