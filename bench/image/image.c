#include "bench/image/image.h"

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
