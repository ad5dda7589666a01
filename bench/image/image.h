/* Pictures in memory and as PNG files. */
#pragma once

#include "bench/base/files.h"

#include <stdint.h>

/* sRGB, three bytes a pixel, top row first, rows unpadded. */
typedef struct {
    uint32_t width, height;
    uint8_t *rgb;
} Image;

bool image_read(Arena *arena, const char *path, Image *image, Error *error);
Bytes image_encode_png(Arena *arena, Image image);
bool image_write(const char *path, Image image, Error *error);
