/* Arithmetic on LANE_COUNT floats at once. The file that includes this defines LANE_COUNT, and VECTOR_TARGET as the
 * attribute that chooses the instructions. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

typedef float Lanes __attribute__((vector_size(LANE_COUNT * sizeof(float))));
typedef int32_t LaneBits __attribute__((vector_size(LANE_COUNT * sizeof(float))));

#define VECTOR_INLINE static inline __attribute__((always_inline)) VECTOR_TARGET
#define UNROLLED _Pragma("GCC unroll 16")

enum { MANTISSA_BITS = 23, BITS_OF_ONE = 0x3f800000 };

VECTOR_INLINE Lanes lanes_of(float value)
{
    return value - (Lanes){};
}

VECTOR_INLINE Lanes lanes_load(const float *from)
{
    Lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

VECTOR_INLINE void lanes_store(float *to, Lanes value)
{
    memcpy(to, &value, sizeof value);
}

VECTOR_INLINE Lanes lanes_choose(LaneBits condition, Lanes yes, Lanes no)
{
    return (Lanes)((condition & (LaneBits)yes) | (~condition & (LaneBits)no));
}

VECTOR_INLINE Lanes lanes_max(Lanes a, Lanes b)
{
    return lanes_choose(a > b, a, b);
}

VECTOR_INLINE Lanes lanes_saturate(Lanes value)
{
    return lanes_choose(value < 1, lanes_max(value, lanes_of(0)), lanes_of(1));
}

VECTOR_INLINE Lanes lanes_abs(Lanes value)
{
    return (Lanes)((LaneBits)value & INT32_MAX);
}

/* One instruction, given -fno-math-errno. */
VECTOR_INLINE Lanes lanes_sqrt(Lanes value)
{
    Lanes root = value;
    for (int lane = 0; lane < LANE_COUNT; lane++)
        root[lane] = sqrtf(value[lane]);
    return root;
}

VECTOR_INLINE Lanes lanes_length(Lanes x, Lanes y)
{
    return lanes_sqrt(x * x + y * y);
}

/* Of a positive value. A float's bits are nearly its logarithm, which gives a first guess at the inverse root;
 * Newton's method for that needs no division. */
VECTOR_INLINE Lanes lanes_cbrt(Lanes value)
{
    Lanes guess_bits = 1.33225f * (float)BITS_OF_ONE - __builtin_convertvector((LaneBits)value, Lanes) * (1.0f / 3);
    Lanes inverse = (Lanes) __builtin_convertvector(guess_bits, LaneBits);
    Lanes third = value * (1.0f / 3);
    UNROLLED
    for (int step = 0; step < 3; step++)
        inverse *= 4.0f / 3 - (third * inverse) * (inverse * inverse);
    return value * inverse * inverse;
}

/* Of a positive value: the exponent, and the series of 2 atanh for a mantissa within a factor of root 2 of 1. */
VECTOR_INLINE Lanes lanes_log2(Lanes value)
{
    LaneBits exponent = ((LaneBits)value - (LaneBits)lanes_of((float)M_SQRT1_2)) >> MANTISSA_BITS;
    Lanes mantissa = (Lanes)((LaneBits)value - exponent * (1 << MANTISSA_BITS));
    Lanes s = (mantissa - 1) / (mantissa + 1);
    Lanes square = s * s;
    Lanes series = 1 + square * (1.0f / 3 + square * (1.0f / 5 + square * (1.0f / 7)));
    return __builtin_convertvector(exponent, Lanes) + (float)(2 / M_LN2) * s * series;
}

/* Of a value within 126 of zero: the nearest power of two, times Taylor's series for the rest. */
VECTOR_INLINE Lanes lanes_exp2(Lanes value)
{
    LaneBits biased = __builtin_convertvector(value + 127.5f, LaneBits);
    Lanes x = (value - __builtin_convertvector(biased - 127, Lanes)) * (float)M_LN2;
    Lanes series =
        1 + x * (1 + x * (1.0f / 2 + x * (1.0f / 6 + x * (1.0f / 24 + x * (1.0f / 120 + x * (1.0f / 720))))));
    return series * (Lanes)(biased << MANTISSA_BITS);
}

/* For an exponent from 0 to 1. Exactly zero where the base is. */
VECTOR_INLINE Lanes lanes_pow(Lanes base, Lanes exponent)
{
    Lanes power = lanes_exp2(exponent * lanes_log2(lanes_max(base, lanes_of(1e-30f))));
    return lanes_choose(base > 0, power, lanes_of(0));
}
