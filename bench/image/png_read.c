#include "bench/image/image.h"

#include <png.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8 };

typedef struct {
    const char *name;
    Bytes unread;
    Error *error;
} Source;

static void fail(png_structp decoder, const char *cause)
{
    const Source *source = png_get_error_ptr(decoder);
    error_write(source->error, ERROR_INPUT, "%s: a broken PNG file: %s", source->name, cause);
    png_longjmp(decoder, 1);
}

/* libpng warns about colour profiles and text, which are not read. */
static void ignore_warning(png_structp decoder, const char *warning)
{
    (void)decoder, (void)warning;
}

static void read_bytes(png_structp decoder, png_bytep to, size_t size)
{
    Source *source = png_get_io_ptr(decoder);
    if (size > source->unread.size)
        png_error(decoder, "it is cut short");
    memcpy(to, source->unread.data, size);
    source->unread = (Bytes){source->unread.data + size, source->unread.size - size};
}

static bool decode(Arena *arena, png_structp decoder, png_infop info, Source *source, Image *image)
{
    if (setjmp(png_jmpbuf(decoder)))
        return false;
    png_set_read_fn(decoder, source, read_bytes);
    png_set_user_limits(decoder, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(decoder, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(decoder, info);

    uint32_t width = png_get_image_width(decoder, info);
    uint32_t height = png_get_image_height(decoder, info);
    if (width > IMAGE_SIDE_LIMIT || height > IMAGE_SIDE_LIMIT || (uint64_t)width * height > IMAGE_PIXEL_LIMIT)
        return error_set(source->error, ERROR_INPUT, "%s: %ux%u is past the limit of %d pixels a side and %d in all",
                         source->name, width, height, IMAGE_SIDE_LIMIT, IMAGE_PIXEL_LIMIT);

    png_set_expand(decoder);
    png_set_gray_to_rgb(decoder);
    png_set_scale_16(decoder);
    png_set_strip_alpha(decoder);
    int pass_count = png_set_interlace_handling(decoder);
    png_read_update_info(decoder, info);

    *image = image_create(arena, width, height);
    for (int pass = 0; pass < pass_count; pass++)
        for (uint32_t y = 0; y < height; y++)
            png_read_row(decoder, image_pixel(*image, 0, y), nullptr);
    png_read_end(decoder, nullptr);
    return true;
}

bool image_decode_png(Arena *arena, const char *name, Bytes png, Image *image, Error *error)
{
    if (png.size < SIGNATURE_BYTES || png_sig_cmp((png_const_bytep)png.data, 0, SIGNATURE_BYTES) != 0)
        return error_set(error, ERROR_INPUT, "%s: %s", name, png.size ? "not a PNG file" : "empty, not a PNG file");

    Source source = {name, png, error};
    png_structp decoder = png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, fail, ignore_warning);
    png_infop info = png_create_info_struct(decoder);
    if (!info)
        arena_out_of_memory();
    bool ok = decode(arena, decoder, info, &source, image);
    png_destroy_read_struct(&decoder, &info, nullptr);
    return ok;
}

bool image_read(Arena *arena, const char *path, Image *image, Error *error)
{
    Arena file = {};
    Bytes png;
    bool ok =
        file_read(&file, path, IMAGE_FILE_LIMIT_BYTES, &png, error) && image_decode_png(arena, path, png, image, error);
    arena_free(&file);
    return ok;
}
