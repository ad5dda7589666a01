/* PNG around libdeflate, which is both faster and tighter than the zlib that libpng writes with. */
#include "bench/image/image.h"

#include <endian.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

typedef enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH, FILTER_COUNT } Filter;
enum { COLOR_TYPE_RGB = 2, COLOR_TYPE_PALETTE = 3 };
enum { LEVEL_FAST = 2, LEVEL_TRIAL = 6, LEVEL_SMALL = 10 };

typedef struct {
    uint32_t width, height;
    const uint8_t *bytes;
    const Palette *palette; /* nullptr for RGB */
} Raster;

static int paeth(int left, int up, int corner)
{
    int from_left = abs(up - corner);
    int from_up = abs(left - corner);
    int from_corner = abs(left + up - 2 * corner);
    return from_left <= from_up && from_left <= from_corner ? left : from_up <= from_corner ? up : corner;
}

static void filter_row(Filter filter, const uint8_t *row, const uint8_t *above, size_t size, size_t pixel_bytes,
                       uint8_t *restrict filtered)
{
    if (filter == FILTER_NONE) {
        memcpy(filtered, row, size);
    } else if (filter == FILTER_UP) {
        for (size_t i = 0; i < size; i++)
            filtered[i] = (uint8_t)(row[i] - above[i]);
    } else {
        for (size_t i = 0; i < size; i++) {
            int left = i < pixel_bytes ? 0 : row[i - pixel_bytes];
            int corner = i < pixel_bytes ? 0 : above[i - pixel_bytes];
            int guess = filter == FILTER_SUB       ? left
                        : filter == FILTER_AVERAGE ? (left + above[i]) / 2
                                                   : paeth(left, above[i], corner);
            filtered[i] = (uint8_t)(row[i] - guess);
        }
    }
}

static Bytes compress(Arena *arena, Raster raster, Filter filter, int level)
{
    Arena scratch = {};
    size_t pixel_bytes = raster.palette ? 1 : 3;
    size_t row_bytes = raster.width * pixel_bytes;
    size_t size = raster.height * (1 + row_bytes);
    uint8_t *lines = arena_allocate(&scratch, size, 1);
    const uint8_t *above = arena_allocate(&scratch, row_bytes, 1);
    for (size_t y = 0; y < raster.height; y++) {
        uint8_t *line = lines + y * (1 + row_bytes);
        line[0] = (uint8_t)filter;
        filter_row(filter, raster.bytes + y * row_bytes, above, row_bytes, pixel_bytes, line + 1);
        above = raster.bytes + y * row_bytes;
    }

    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    if (!compressor)
        arena_out_of_memory();
    size_t bound = libdeflate_zlib_compress_bound(compressor, size);
    Bytes packed = {.data = arena_allocate(arena, bound, 1)};
    packed.size = libdeflate_zlib_compress(compressor, lines, size, packed.data, bound);
    libdeflate_free_compressor(compressor);
    arena_free(&scratch);
    return packed;
}

static void append(Arena *arena, Bytes *png, const void *data, size_t size)
{
    png->data = arena_resize(arena, png->data, png->size + size + 1, 1);
    memcpy(png->data + png->size, data, size);
    png->size += size;
    png->data[png->size] = '\0';
}

static void append_chunk(Arena *arena, Bytes *png, const char type[4], const void *data, size_t size)
{
    uint32_t length = htobe32((uint32_t)size);
    uint32_t crc = htobe32(libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
    append(arena, png, &length, sizeof length);
    append(arena, png, type, 4);
    append(arena, png, data, size);
    append(arena, png, &crc, sizeof crc);
}

static Bytes encode(Arena *arena, Raster raster, Filter filter, int level)
{
    struct __attribute__((packed)) {
        uint32_t width, height;
        uint8_t bit_depth, color_type, compression, filtering, interlace;
    } header = {.width = htobe32(raster.width),
                .height = htobe32(raster.height),
                .bit_depth = 8,
                .color_type = raster.palette ? COLOR_TYPE_PALETTE : COLOR_TYPE_RGB};
    Arena scratch = {};
    Bytes pixels = compress(&scratch, raster, filter, level);

    Bytes png = {};
    append(arena, &png, "\x89PNG\r\n\x1a\n", 8);
    append_chunk(arena, &png, "IHDR", &header, sizeof header);
    if (raster.palette)
        append_chunk(arena, &png, "PLTE", raster.palette->rgb, sizeof raster.palette->rgb);
    append_chunk(arena, &png, "IDAT", pixels.data, pixels.size);
    append_chunk(arena, &png, "IEND", "", 0);
    arena_free(&scratch);
    return png;
}

Bytes image_encode_png(Arena *arena, Image image)
{
    return encode(arena, (Raster){image.width, image.height, image.rgb, nullptr}, FILTER_UP, LEVEL_FAST);
}

/* Flat shading packs best unfiltered and textures best filtered, so it tries each. */
Bytes image_encode_small_png(Arena *arena, Image image)
{
    Raster raster = {image.width, image.height, image.rgb, nullptr};
    Filter best = FILTER_NONE;
    size_t best_size = SIZE_MAX;
    for (Filter filter = 0; filter < FILTER_COUNT; filter++) {
        Arena trial = {};
        size_t size = compress(&trial, raster, filter, LEVEL_TRIAL).size;
        arena_free(&trial);
        if (size < best_size) {
            best = filter;
            best_size = size;
        }
    }
    return encode(arena, raster, best, LEVEL_SMALL);
}

Bytes image_encode_indexed_png(Arena *arena, uint32_t width, uint32_t height, const uint8_t *indices,
                               const Palette *palette)
{
    return encode(arena, (Raster){width, height, indices, palette}, FILTER_UP, LEVEL_FAST);
}

bool image_write(const char *path, Image image, Error *error)
{
    Arena arena = {};
    Bytes png = image_encode_png(&arena, image);
    bool ok = file_write(path, png.data, png.size, error);
    arena_free(&arena);
    return ok;
}
