#include "bench/image/flip_model.h"

#include "bench/base/color.h"

#include <cglm/mat3.h>
#include <math.h>

/* A term of a contrast sensitivity filter is a * sqrt(pi / b) * exp(-pi^2 * degrees^2 / b). */
typedef struct {
    double a, b;
} Sensitivity;

static const Sensitivity achromatic = {1, 0.0047};
static const Sensitivity red_green = {1, 0.0053};
static const Sensitivity blue_yellow[2] = {{34.1, 0.04}, {13.5, 0.025}};
static const double feature_width_deg = 0.082;

static double deviation_px(Sensitivity term, double pixels_per_degree)
{
    return sqrt(term.b / 2) / M_PI * pixels_per_degree;
}

static double gaussian(int offset_px, double deviation)
{
    return exp(-offset_px * offset_px / (2 * deviation * deviation));
}

static double gaussian_sum(int radius, double deviation)
{
    double sum = 0;
    for (int offset = -radius; offset <= radius; offset++)
        sum += gaussian(offset, deviation);
    return sum;
}

static double gaussian_derivative(int order, int offset_px, double deviation)
{
    double relative = offset_px / deviation;
    double factors[] = {1, -relative, relative * relative - 1};
    return factors[order] * gaussian(offset_px, deviation);
}

/* Its positive weights sum to 1, and its negative ones, if it has any, to -1. */
static Kernel gaussian_kernel(Arena *arena, int order, int radius, double deviation)
{
    double positive = 0;
    double negative = 0;
    for (int offset = -radius; offset <= radius; offset++) {
        double weight = gaussian_derivative(order, offset, deviation);
        *(weight > 0 ? &positive : &negative) += fabs(weight);
    }
    float *weights = ARENA_NEW(arena, float, (size_t)radius + 1);
    for (int offset = 0; offset <= radius; offset++) {
        double weight = gaussian_derivative(order, offset, deviation);
        weights[offset] = weight == 0 ? 0 : (float)(weight / (weight > 0 ? positive : negative));
    }
    /* Weights that a float sum cannot feel would only cost time. */
    while (fabsf(weights[radius]) < 1e-8f)
        radius--;
    return (Kernel){weights, radius, order == 1 ? -1 : 1};
}

static void create_filters(Arena *arena, double pixels_per_degree, FlipModel *model)
{
    int radius = (int)ceil(3 * deviation_px(blue_yellow[0], pixels_per_degree));
    model->radius = radius;
    model->achromatic = gaussian_kernel(arena, 0, radius, deviation_px(achromatic, pixels_per_degree));
    model->red_green = gaussian_kernel(arena, 0, radius, deviation_px(red_green, pixels_per_degree));

    double volumes[2];
    for (int term = 0; term < 2; term++) {
        double deviation = deviation_px(blue_yellow[term], pixels_per_degree);
        model->blue_yellow[term] = gaussian_kernel(arena, 0, radius, deviation);
        volumes[term] =
            blue_yellow[term].a * sqrt(M_PI / blue_yellow[term].b) * pow(gaussian_sum(radius, deviation), 2);
    }
    for (int term = 0; term < 2; term++)
        model->blue_yellow_share[term] = (float)(volumes[term] / (volumes[0] + volumes[1]));

    double feature_deviation = feature_width_deg / 2 * pixels_per_degree;
    int feature_radius = (int)ceil(3 * feature_deviation);
    model->smooth = gaussian_kernel(arena, 0, feature_radius, feature_deviation);
    model->edge = gaussian_kernel(arena, 1, feature_radius, feature_deviation);
    model->point = gaussian_kernel(arena, 2, feature_radius, feature_deviation);
}

static void create_color_spaces(FlipModel *model)
{
    static const double srgb_primaries[3][3] = {
        {0.4123866, 0.3575915, 0.1804505}, {0.2126368, 0.7151830, 0.0721802}, {0.0193306, 0.1191972, 0.9503726}};
    for (int row = 0; row < 3; row++) {
        const double *weights = srgb_primaries[row];
        for (int column = 0; column < 3; column++)
            model->xyz_from_rgb[row][column] = (float)(weights[column] / (weights[0] + weights[1] + weights[2]));
    }
    glm_mat3_inv(model->xyz_from_rgb, model->rgb_from_xyz);

    for (int code = 0; code < 256; code++)
        model->linear_from_srgb[code] = linear_from_encoded((float)code / 255);
}

void flip_model_create(Arena *arena, double pixels_per_degree, FlipModel *model)
{
    /* At one pixel a degree the filters are already as narrow as pixels allow; below it they would underflow. */
    create_filters(arena, fmax(pixels_per_degree, 1), model);
    create_color_spaces(model);
}
