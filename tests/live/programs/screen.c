/* What a user would see, for shell tests.
 *   screen grab FILE.png                        saves the X display
 *   screen pixel FILE.png X Y                   prints rrggbb
 *   screen find FILE.png RRGGBB X Y WIDTH HEIGHT   prints the count of such pixels in that part, then their
 *                                               bounds' centre, width and height */
#include "bench/image/image.h"

#include <X11/Xutil.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool grab(Arena *arena, const char *path, Error *error)
{
    Display *display = XOpenDisplay(nullptr);
    if (!display)
        return error_set(error, ERROR_DEVICE, "no display");
    Image image = image_create(arena, (uint32_t)DisplayWidth(display, 0), (uint32_t)DisplayHeight(display, 0));
    XImage *seen = XGetImage(display, DefaultRootWindow(display), 0, 0, image.width, image.height, AllPlanes, ZPixmap);
    uint8_t *to = image.rgb;
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = 0; x < image.width; x++)
            for (int shift = 16; shift >= 0; shift -= 8)
                *to++ = (uint8_t)(XGetPixel(seen, (int)x, (int)y) >> shift);
    XDestroyImage(seen);
    XCloseDisplay(display);
    return image_write(path, image, error);
}

static long color_at(Image image, long x, long y)
{
    if (x < 0 || y < 0 || x >= image.width || y >= image.height)
        return -1;
    const uint8_t *rgb = image.rgb + 3 * (y * image.width + x);
    return rgb[0] << 16 | rgb[1] << 8 | rgb[2];
}

static void find(Image image, long color, const long part[4])
{
    long count = 0, left = image.width, top = image.height, right = -1, bottom = -1;
    for (long y = part[1]; y < part[1] + part[3]; y++) {
        for (long x = part[0]; x < part[0] + part[2]; x++) {
            if (color_at(image, x, y) != color)
                continue;
            count++;
            left = x < left ? x : left, right = x > right ? x : right;
            top = y < top ? y : top, bottom = y;
        }
    }
    if (count)
        printf("%ld %ld %ld %ld %ld\n", count, (left + right + 1) / 2, (top + bottom + 1) / 2, right - left + 1,
               bottom - top + 1);
    else
        puts("0 0 0 0 0");
}

static bool run(Arena *arena, int argc, char **argv, Error *error)
{
    if (argc == 3 && strcmp(argv[1], "grab") == 0)
        return grab(arena, argv[2], error);
    if (argc != 5 && argc != 8)
        return error_set(error, ERROR_INPUT, "see the head of screen.c for its usage");
    Image image;
    if (!image_read(arena, argv[2], &image, error))
        return false;
    long numbers[5];
    for (int i = 3; i < argc; i++)
        numbers[i - 3] = strtol(argv[i], nullptr, argc == 8 && i == 3 ? 16 : 10);
    if (argc == 5)
        printf("%06lx\n", color_at(image, numbers[0], numbers[1]));
    else
        find(image, numbers[0], numbers + 1);
    return true;
}

int main(int argc, char **argv)
{
    Arena arena = {};
    Error error;
    bool ok = run(&arena, argc, argv, &error);
    if (!ok)
        fprintf(stderr, "screen: %s\n", error.message);
    arena_free(&arena);
    return !ok;
}
