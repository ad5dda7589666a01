#pragma once

#include <math.h>

/* From sRGB, 0 to 1. */
static inline float linear_from_encoded(float encoded)
{
    return (float)(encoded <= 0.04045f ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4));
}

static inline float encoded_from_linear(float linear)
{
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}
