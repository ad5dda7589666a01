/* Seeded pictures with edges, flat parts and every colour. */
#pragma once

#include "bench/base/random.h"
#include "bench/image/image.h"

static inline Image noise_image(Arena *arena, uint32_t width, uint32_t height, uint64_t seed)
{
    Random random = {seed};
    Image image = image_create(arena, width, height);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            Random block = {seed * 1000003 + (uint64_t)(y / 9) * 1009 + x / 7};
            Random *source = random_below(&random, 8) ? &block : &random;
            for (int channel = 0; channel < 3; channel++)
                image_pixel(image, x, y)[channel] = (uint8_t)random_bits(source);
        }
    }
    return image;
}
