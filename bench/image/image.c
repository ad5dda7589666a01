#include "bench/image/image.h"

#include "bench/base/color.h"

#include <string.h>

Image image_create(Arena *arena, uint32_t width, uint32_t height)
{
    return (Image){width, height, arena_allocate(arena, (size_t)width * height, 3)};
}

Image image_copy(Arena *arena, uint32_t width, uint32_t height, const uint8_t *rgb)
{
    Image copy = image_create(arena, width, height);
    memcpy(copy.rgb, rgb, image_bytes(copy));
    return copy;
}

Image image_crop(Arena *arena, Image image, uint32_t left, uint32_t top, uint32_t width, uint32_t height)
{
    Image crop = image_create(arena, width, height);
    for (uint32_t y = 0; y < height; y++)
        memcpy(image_pixel(crop, 0, y), image_pixel(image, left, top + y), (size_t)width * 3);
    return crop;
}

Image image_shrink(Arena *arena, const uint8_t *rgb, uint32_t width, uint32_t height, uint32_t factor)
{
    float light[256];
    for (int value = 0; value < 256; value++)
        light[value] = linear_from_encoded((float)value / 255) / (float)(factor * factor);

    Image small = image_create(arena, width / factor, height / factor);
    for (size_t y = 0; y < small.height; y++) {
        for (size_t x = 0; x < small.width; x++) {
            for (size_t channel = 0; channel < 3; channel++) {
                const uint8_t *corner = rgb + (y * width + x) * factor * 3 + channel;
                float sum = 0;
                for (size_t row = 0; row < factor; row++)
                    for (size_t column = 0; column < factor; column++)
                        sum += light[corner[(row * width + column) * 3]];
                small.rgb[(y * small.width + x) * 3 + channel] = (uint8_t)lroundf(255 * encoded_from_linear(sum));
            }
        }
    }
    return small;
}
