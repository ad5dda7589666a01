/* FLIP's model of the eye: its filters and colour spaces, worked out for one viewing distance. */
#pragma once

#include "bench/base/arena.h"

/* The paper's constants. */
constexpr float FLIP_COLOR_EXPONENT = 0.7f; /* q_c */
constexpr float FLIP_KNEE_DISTANCE = 0.4f;  /* p_c: colour distances up to this share of the largest... */
constexpr float FLIP_KNEE_ERROR = 0.95f;    /* p_t: ...take up this share of the error's range */

/* One side of a filter that mirrors about its centre. */
typedef struct {
    const float *weights; /* from the centre out */
    int radius;
    float mirror; /* 1, or -1 if the other side is negated */
} Kernel;

typedef struct {
    /* Contrast sensitivity. That of blue against yellow is a sum of two Gaussians, and each is separable. */
    Kernel achromatic, red_green, blue_yellow[2];
    float blue_yellow_share[2];

    /* A Gaussian, and its derivatives that detect features. */
    Kernel smooth, edge, point;

    int radius; /* of the widest */

    float linear_from_srgb[256];
    /* By row. XYZ is divided by white's, as both YCxCz and L*a*b* want it. */
    float xyz_from_rgb[3][3], rgb_from_xyz[3][3];
} FlipModel;

void flip_model_create(Arena *arena, double pixels_per_degree, FlipModel *model);
