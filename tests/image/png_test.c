#include "tests/image/noise.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <libdeflate.h>
#include <png.h>
#include <stb_image.h>
#include <string.h>

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(png, .fini = free_arena);

enum { WIDTH = 11, HEIGHT = 9 };

/* Black and white, which every kind of PNG can hold. */
static bool is_white(int x, int y)
{
    return (x * x + y) % 3 == 0;
}

static const char *write_with_libpng(int color_type, int bit_depth, int interlace)
{
    const char *path = scratch_path("kind.png");
    FILE *stream = fopen(path, "wb");
    png_structp encoder = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(encoder);
    png_init_io(encoder, stream);
    png_set_IHDR(encoder, info, WIDTH, HEIGHT, bit_depth, color_type, interlace, 0, 0);
    bool indexed = color_type == PNG_COLOR_TYPE_PALETTE;
    if (indexed) {
        png_set_PLTE(encoder, info, (png_color[]){{0, 0, 0}, {255, 255, 255}}, 2);
        png_set_tRNS(encoder, info, (png_byte[]){255, 7}, 2, nullptr);
    }
    png_write_info(encoder, info);
    png_set_packing(encoder);

    size_t pixel_bytes = (size_t)png_get_channels(encoder, info) * (bit_depth == 16 ? 2 : 1);
    int white = indexed ? 1 : bit_depth < 8 ? (1 << bit_depth) - 1 : 255;
    png_bytep rows[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        rows[y] = arena_allocate(&arena, WIDTH, pixel_bytes);
        for (int x = 0; x < WIDTH; x++)
            memset(rows[y] + x * pixel_bytes, is_white(x, y) ? white : 0, pixel_bytes);
    }
    png_write_image(encoder, rows);
    png_write_end(encoder, nullptr);
    png_destroy_write_struct(&encoder, &info);
    fclose(stream);
    return path;
}

Test(png, every_colour_type_depth_and_interlace_reads_alike)
{
    static const int kinds[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    for (size_t i = 0; i < 2 * (sizeof kinds / sizeof *kinds); i++) {
        Image image;
        Error error;
        const char *path = write_with_libpng(kinds[i / 2][0], kinds[i / 2][1], (int)(i % 2));
        cr_assert(image_read(&arena, path, &image, &error), "%s", error.message);
        cr_assert(image.width == WIDTH && image.height == HEIGHT);
        for (int at = 0; at < WIDTH * HEIGHT * 3; at++)
            cr_assert_eq(image.rgb[at], is_white(at / 3 % WIDTH, at / 3 / WIDTH) ? 255 : 0, "kind %zu", i);
    }
}

/* Each suits another filter. */
static uint8_t pattern(int kind, uint32_t x, uint32_t y, uint8_t noise)
{
    uint32_t values[] = {noise, x * (2 * y * y + 1), y + x * x * x / 5, x * x * x / 7 + y * y * y / 3,
                         (x * y + noise % 4) / 2};
    return (uint8_t)values[kind];
}

Test(png, what_we_write_another_decoder_reads_back)
{
    for (int kind = 0; kind < 6; kind++) {
        Image image = kind < 5 ? noise_image(&arena, 67, 45, 1) : noise_image(&arena, 1, 1, 1);
        for (uint32_t at = 0; at < image_bytes(image); at++)
            image.rgb[at] = pattern(kind % 5, at / 3 % image.width, at / 3 / image.width, image.rgb[at]);
        Bytes files[] = {image_encode_png(&arena, image), image_encode_small_png(&arena, image)};
        cr_assert_leq(files[1].size, files[0].size);
        for (int i = 0; i < 2; i++) {
            int width, height;
            uint8_t *rgb =
                stbi_load_from_memory((uint8_t *)files[i].data, (int)files[i].size, &width, &height, nullptr, 3);
            cr_assert(rgb && width == (int)image.width && height == (int)image.height);
            cr_assert_arr_eq(rgb, image.rgb, image_bytes(image));
            stbi_image_free(rgb);
        }
    }
}

static void expect_refusal(Bytes png, const char *cause)
{
    Image image;
    Error error;
    cr_assert_not(image_decode_png(&arena, "name.png", png, &image, &error));
    cr_assert_eq(error.kind, ERROR_INPUT);
    cr_assert(strstr(error.message, "name.png: ") && strstr(error.message, cause), "%s", error.message);
}

Test(png, no_cut_and_no_changed_byte_goes_unnoticed)
{
    Bytes png = image_encode_png(&arena, noise_image(&arena, 9, 7, 1));
    for (size_t at = 0; at < png.size; at++) {
        expect_refusal((Bytes){png.data, at}, "PNG file");
        png.data[at] ^= 0x10;
        expect_refusal(png, "PNG file");
        png.data[at] ^= 0x10;
    }
}

Test(png, a_huge_picture_is_refused_from_its_header)
{
    Bytes png = image_encode_png(&arena, noise_image(&arena, 1, 1, 1));
    png_bytep header = (png_bytep)png.data + 12;
    png_save_uint_32(header + 4, 60000);
    png_save_uint_32(header + 8, 60000);
    png_save_uint_32(header + 17, libdeflate_crc32(0, header, 17));
    expect_refusal(png, "60000x60000 is past the limit");
}
