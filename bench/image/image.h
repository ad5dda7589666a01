/* Pictures in memory and as PNG files. */
#pragma once

#include "bench/base/files.h"

#include <stdint.h>

/* sRGB, three bytes a pixel, top row first, rows unpadded. */
typedef struct {
    uint32_t width, height;
    uint8_t *rgb;
} Image;

/* Larger files and pictures are refused before they are decoded. */
enum { IMAGE_FILE_LIMIT_BYTES = 1 << 30, IMAGE_SIDE_LIMIT = 1 << 16, IMAGE_PIXEL_LIMIT = 1 << 28 };

static inline size_t image_bytes(Image image)
{
    return (size_t)image.width * image.height * 3;
}

static inline uint8_t *image_pixel(Image image, uint32_t x, uint32_t y)
{
    return image.rgb + ((size_t)y * image.width + x) * 3;
}

/* Black. */
Image image_create(Arena *arena, uint32_t width, uint32_t height);

/* A copy of pixels that someone else owns, such as those of a sample. */
Image image_copy(Arena *arena, uint32_t width, uint32_t height, const uint8_t *rgb);

/* A copy of a rectangle, which must lie inside the image. */
Image image_crop(Arena *arena, Image image, uint32_t left, uint32_t top, uint32_t width, uint32_t height);

/* Averages each square of factor x factor pixels in linear light. */
Image image_shrink(Arena *arena, const uint8_t *rgb, uint32_t width, uint32_t height, uint32_t factor);

/* Any PNG. Its values are taken as sRGB, rounded to eight bits, and its alpha is ignored. */
bool image_read(Arena *arena, const char *path, Image *image, Error *error);

/* The same from memory; `name` is for the error. */
bool image_decode_png(Arena *arena, const char *name, Bytes png, Image *image, Error *error);

Bytes image_encode_png(Arena *arena, Image image);

/* Several times slower, for files that are kept for good. */
Bytes image_encode_small_png(Arena *arena, Image image);

enum { PALETTE_SIZE = 256 };

typedef struct {
    uint8_t rgb[PALETTE_SIZE][3];
} Palette;

/* From a byte for each pixel. */
Bytes image_encode_indexed_png(Arena *arena, uint32_t width, uint32_t height, const uint8_t *indices,
                               const Palette *palette);

/* Whole or not at all. */
bool image_write(const char *path, Image image, Error *error);
