#include "bench/image/image.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

bool image_decode_png(Arena *arena, const char *name, Bytes png, Image *image, Error *error)
{
    int width, height;
    uint8_t *rgb = stbi_load_from_memory((const uint8_t *)png.data, (int)png.size, &width, &height, NULL, 3);
    if (!rgb)
        return error_set(error, ERROR_INPUT, "%s: not a valid PNG file: %s", name, stbi_failure_reason());
    *image = image_copy(arena, (uint32_t)width, (uint32_t)height, rgb);
    stbi_image_free(rgb);
    return true;
}

bool image_read(Arena *arena, const char *path, Image *image, Error *error)
{
    Arena file = {0};
    Bytes png;
    bool ok =
        file_read(&file, path, IMAGE_FILE_LIMIT_BYTES, &png, error) && image_decode_png(arena, path, png, image, error);
    arena_free(&file);
    return ok;
}

typedef struct {
    Arena *arena;
    Bytes png;
} Encoded;

static void keep_png(void *context, void *data, int size)
{
    Encoded *encoded = context;
    encoded->png =
        (Bytes){memcpy(arena_allocate(encoded->arena, (size_t)size + 1, 1), data, (size_t)size), (size_t)size};
}

Bytes image_encode_png(Arena *arena, Image image)
{
    Encoded encoded = {.arena = arena};
    stbi_write_png_to_func(keep_png, &encoded, (int)image.width, (int)image.height, 3, image.rgb, 0);
    return encoded.png;
}

Bytes image_encode_small_png(Arena *arena, Image image)
{
    return image_encode_png(arena, image);
}

bool image_write(const char *path, Image image, Error *error)
{
    Arena arena = {0};
    Bytes png = image_encode_png(&arena, image);
    bool ok = file_write(path, png.data, png.size, error);
    arena_free(&arena);
    return ok;
}
