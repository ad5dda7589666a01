#include "bench/image/gate.h"
#include "tests/image/noise.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <string.h>

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(gate, .fini = free_arena);

/* A Quest 3 at a fifth of its size, where FLIP's filters are narrower than a pixel. */
static const Viewing small_stereo = {2.6, 2};
static const double densities[] = {1, 2.6, 13.2, 25, FLIP_MONITOR_PPD};

static Image grey(void)
{
    Image image = image_create(&arena, 200, 100);
    memset(image.rgb, 128, image_bytes(image));
    return image;
}

static Image painted(Image image, uint32_t left, uint32_t top, uint32_t width, uint32_t height, uint8_t value)
{
    Image copy = image_copy(&arena, image.width, image.height, image.rgb);
    for (uint32_t y = top; y < top + height; y++)
        memset(image_pixel(copy, left, y), value, 3 * (size_t)width);
    return copy;
}

static GateVerdict judge(Image expected, Image actual, Viewing viewing)
{
    return gate_judge(&arena, expected, actual, viewing, (GateLimits){});
}

Test(gate, identical_pixels_pass_without_a_map)
{
    GateVerdict verdict = judge(grey(), grey(), small_stereo);
    cr_assert(verdict.passed && verdict.identical && !verdict.map.error);
}

Test(gate, the_mean_does_not_decide)
{
    Image expected = noise_image(&arena, 256, 256, 1);
    Image lighter = image_copy(&arena, 256, 256, expected.rgb);
    for (size_t i = 0; i < image_bytes(lighter); i++)
        lighter.rgb[i] += lighter.rgb[i] < 255;
    Image crossed = painted(painted(expected, 120, 128, 16, 1, 0), 128, 120, 1, 16, 0);

    for (size_t i = 0; i < sizeof densities / sizeof *densities; i++) {
        GateVerdict tone = judge(expected, lighter, (Viewing){densities[i], 1});
        GateVerdict cross = judge(expected, crossed, (Viewing){densities[i], 1});
        cr_assert(tone.passed && !tone.identical && !cross.passed, "at %g", densities[i]);
        cr_assert_gt(tone.map.score.mean, 10 * cross.map.score.mean);
    }
}

Test(gate, a_photograph_passes_one_step_lighter_and_fails_with_a_cross)
{
    static const char *const names[] = {"flip/crop_ref.png", "flip/crop_plus1.png", "flip/crop_reticle.png"};
    Image images[3];
    Error error;
    for (int i = 0; i < 3; i++)
        cr_assert(image_read(&arena, sample_path(names[i]), &images[i], &error));
    for (size_t i = 0; i < sizeof densities / sizeof *densities; i++) {
        cr_assert(judge(images[0], images[1], (Viewing){densities[i], 1}).passed);
        cr_assert_not(judge(images[0], images[2], (Viewing){densities[i], 1}).passed);
    }
}

Test(gate, rounding_passes_in_every_colour_and_a_dimmed_picture_fails)
{
    enum { PATCH = 4, SIDE = 256 * PATCH };
    Image expected = image_create(&arena, SIDE, SIDE);
    Image rounded = image_create(&arena, SIDE, SIDE);
    for (uint32_t i = 0; i < SIDE * SIDE * 3; i++) {
        Random patch = {(i / 3 / SIDE / PATCH * SIDE + i / 3 % SIDE / PATCH) * 3 + i % 3};
        expected.rgb[i] = (uint8_t)(1 + random_below(&patch, 254));
        rounded.rgb[i] = (uint8_t)(expected.rgb[i] + (random_below(&patch, 2) ? 1 : -1));
    }
    cr_assert(judge(expected, rounded, small_stereo).passed);
    cr_assert_not(judge(grey(), painted(grey(), 0, 0, 200, 100, 120), small_stereo).passed);
}

Test(gate, five_wrong_pixels_in_a_row_fail_at_any_density)
{
    for (size_t i = 0; i < sizeof densities / sizeof *densities; i++)
        cr_assert_not(judge(grey(), painted(grey(), 50, 50, 5, 1, 255), (Viewing){densities[i], 2}).passed);
}

Test(gate, scattered_wrong_pixels_pass)
{
    Image actual = grey();
    for (uint32_t i = 0; i < 50; i++)
        memset(image_pixel(actual, 4 * i, i * 37 % 100), 255, 3);
    GateVerdict verdict = judge(grey(), actual, small_stereo);
    cr_assert(verdict.passed);
    cr_assert_eq(verdict.largest.pixels, 1);
}

Test(gate, a_cluster_joins_at_corners_and_is_located)
{
    Image actual = painted(painted(painted(grey(), 150, 20, 3, 2, 0), 153, 22, 1, 4, 0), 10, 10, 2, 2, 0);
    Cluster cluster = judge(grey(), actual, small_stereo).largest;
    cr_assert_arr_eq(&cluster, (&(Cluster){.pixels = 10, .view = 1, .left = 150, .top = 20, .width = 4, .height = 6}),
                     sizeof cluster);
}

Test(gate, a_cluster_does_not_cross_between_the_eyes_or_wrap_round)
{
    cr_assert_eq(judge(grey(), painted(grey(), 97, 0, 6, 1, 0), small_stereo).largest.pixels, 3);
    Image edges = painted(painted(grey(), 197, 98, 3, 1, 0), 0, 99, 3, 1, 0);
    cr_assert_eq(judge(grey(), edges, (Viewing){2.6, 1}).largest.pixels, 3);
}

Test(gate, each_limit_can_be_set)
{
    Image actual = painted(grey(), 50, 50, 4, 4, 170);
    cr_assert_not(gate_judge(&arena, grey(), actual, small_stereo, (GateLimits){.pixels = 16}).passed);
    cr_assert(gate_judge(&arena, grey(), actual, small_stereo, (GateLimits){.pixels = 17}).passed);
    cr_assert(gate_judge(&arena, grey(), actual, small_stereo, (GateLimits){.error = 0.9f}).passed);
}
