/* Vectors, colours and noise. As in placing objects, all is in doubles and libm's sines are avoided, so that the
 * files come out the same on every machine. */
#pragma once

#include "bench/base/color.h"
#include "bench/base/random.h"
#include "bench/scene/transform.h"

typedef struct {
    double x, y, z;
} Vec;

#define VEC(x, y, z) ((Vec){x, y, z})

static inline Vec plus(Vec a, Vec b)
{
    return VEC(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec minus(Vec a, Vec b)
{
    return VEC(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec times(Vec a, double factor)
{
    return VEC(a.x * factor, a.y * factor, a.z * factor);
}

static inline Vec product(Vec a, Vec b)
{
    return VEC(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline double dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec cross(Vec a, Vec b)
{
    return VEC(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double length_of(Vec a)
{
    return sqrt(dot(a, a));
}

/* Up, for a vector of no length. */
static inline Vec unit(Vec a)
{
    return length_of(a) > 0 ? times(a, 1 / length_of(a)) : VEC(0, 1, 0);
}

static inline Vec between(Vec a, Vec b, double share)
{
    return plus(a, times(minus(b, a), share));
}

static inline double mix(double a, double b, double share)
{
    return a + (b - a) * share;
}

static inline double saturate(double value)
{
    return fmin(fmax(value, 0), 1);
}

/* Rises smoothly from 0 at `from` to 1 at `to`, which may be the lesser. */
static inline double ease(double from, double to, double value)
{
    double share = saturate((value - from) / (to - from));
    return share * share * (3 - 2 * share);
}

static inline double square(double value)
{
    return value * value;
}

static inline double fraction(double value)
{
    return value - floor(value);
}

static inline double sine(double angle_deg)
{
    return turn_of(angle_deg).sine;
}

static inline double cosine(double angle_deg)
{
    return turn_of(angle_deg).cosine;
}

/* On a level circle about the origin, counter-clockwise from +Z as seen from above. */
static inline Vec around(double angle_deg, double radius, double y)
{
    return VEC(radius * sine(angle_deg), y, radius * cosine(angle_deg));
}

static inline Vec grey(double level)
{
    return VEC(level, level, level);
}

/* Linear, from sRGB's 0xrrggbb. */
static inline Vec rgb(uint32_t hex)
{
    return VEC(linear_from_encoded((float)(hex >> 16) / 255), linear_from_encoded((float)(hex >> 8 & 255) / 255),
               linear_from_encoded((float)(hex & 255) / 255));
}

static inline double draw(Random *random, double low, double high)
{
    return mix(low, high, random_unit(random));
}

/* From 0 to 1, and the same for all points in one unit cell. */
static inline double cell_noise(double x, double y, int seed)
{
    Random random = {(uint64_t)(int64_t)(floor(x) + 4099 * floor(y) + 16777259.0 * seed)};
    return random_unit(&random);
}

/* Smooth, from 0 to 1. It repeats when u or v grows by 1, and has so many cells in between. */
static inline double noise(double u, double v, int cells_u, int cells_v, int seed)
{
    double x = fraction(u) * cells_u, y = fraction(v) * cells_v;
    double next_x = fmod(x + 1, cells_u), next_y = fmod(y + 1, cells_v), across = ease(0, 1, fraction(x));
    return mix(mix(cell_noise(x, y, seed), cell_noise(next_x, y, seed), across),
               mix(cell_noise(x, next_y, seed), cell_noise(next_x, next_y, seed), across), ease(0, 1, fraction(y)));
}

/* Four octaves of it. */
static inline double rough_noise(double u, double v, int cells_u, int cells_v, int seed)
{
    double sum = 0;
    for (int octave = 0; octave < 4; octave++)
        sum += noise(u, v, cells_u << octave, cells_v << octave, seed + octave) * (8 >> octave);
    return sum / 15;
}
