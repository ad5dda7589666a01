#include "bench/image/viewing.h"
#include "tests/image/noise.h"
#include "tests/image/plain_flip.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <sys/param.h>

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(flip, .fini = free_arena);

static Image sample(const char *name)
{
    Image image;
    Error error;
    cr_assert(image_read(&arena, sample_path(arena_format(&arena, "flip/%s", name)), &image, &error), "%s",
              error.message);
    return image;
}

Test(flip, agrees_with_nvidias_tool)
{
    Bytes table;
    Error error;
    cr_assert(file_read(&arena, sample_path("flip/oracle.csv"), 1 << 20, &table, &error));
    int row_count = 0;
    for (char *line = strchr(table.data, '\n'); line && line[1]; line = strchr(line + 1, '\n'), row_count++) {
        char reference[64], test[64];
        double ppd, mean, max;
        cr_assert_eq(sscanf(line, " %63[^,],%63[^,],%lf,%lf,%*f,%lf", reference, test, &ppd, &mean, &max), 5);
        FlipScore score = flip_score(sample(reference), sample(test), (Viewing){ppd, 1});
        cr_expect_float_eq(score.mean, mean, 0.001, "%s at %g: mean %f", test, ppd, score.mean);
        cr_expect_float_eq(score.max, max, 0.001, "%s at %g: max %f", test, ppd, score.max);
    }
    cr_assert_geq(row_count, 12);
}

Test(flip, agrees_with_the_plain_formulas_at_borders_and_seams)
{
    static const struct {
        uint32_t width, height;
        double ppd;
    } cases[] = {{1, 1, 67},      {3, 200, 67},     {200, 2, 20},  {131, 259, 1},
                 {131, 259, 2.6}, {131, 259, 13.2}, {70, 130, 150}};
    static const int places[] = {0, 1, 63, 64, 127, 128, 1000};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Image a = noise_image(&arena, cases[i].width, cases[i].height, 1);
        Image b = noise_image(&arena, cases[i].width, cases[i].height, 2);
        ErrorMap map = flip_map(&arena, a, b, (Viewing){cases[i].ppd, 1});
        for (size_t place = 0; place < COUNT_OF(places) * COUNT_OF(places); place++) {
            int x = MIN(places[place % COUNT_OF(places)], (int)a.width - 1);
            int y = MIN(places[place / COUNT_OF(places)], (int)a.height - 1);
            cr_expect_float_eq(map.error[y * a.width + x], plain_flip(a, b, cases[i].ppd, x, y), 3e-4,
                               "case %zu at (%d, %d)", i, x, y);
        }
    }
}

Test(flip, a_difference_reaches_into_tiles_that_are_otherwise_identical)
{
    Image a = noise_image(&arena, 200, 300, 1);
    Image b = image_copy(&arena, a.width, a.height, a.rgb);
    for (int channel = 0; channel < 3; channel++)
        image_pixel(b, 62, 126)[channel] ^= 0x80;
    ErrorMap map = flip_map(&arena, a, b, (Viewing){67, 1});
    cr_assert_gt(plain_flip(a, b, 67, 64, 128), 0.01);
    cr_assert_float_eq(map.error[128 * a.width + 64], plain_flip(a, b, 67, 64, 128), 3e-4);

    double sum = 0;
    for (int i = 0; i < 200 * 300; i++) {
        sum += map.error[i];
        if (abs(i % 200 - 62) > 10 || abs(i / 200 - 126) > 10)
            cr_assert_eq(map.error[i], 0);
    }
    cr_assert_float_eq(map.score.mean, sum / (200 * 300), 1e-9);
}

Test(flip, each_eye_is_judged_as_a_picture_of_its_own)
{
    Image a = noise_image(&arena, 150, 40, 1);
    Image b = noise_image(&arena, 150, 40, 2);
    ErrorMap both = flip_map(&arena, a, b, (Viewing){67, 2});
    for (uint32_t left = 0; left < 150; left += 75) {
        ErrorMap eye = flip_map(&arena, image_crop(&arena, a, left, 0, 75, 40), image_crop(&arena, b, left, 0, 75, 40),
                                (Viewing){67, 1});
        for (size_t y = 0; y < 40; y++)
            cr_assert_arr_eq(both.error + y * 150 + left, eye.error + y * 75, 75 * sizeof(float));
    }
}

Test(flip, extreme_densities_give_errors_from_0_to_1)
{
    static const double densities[] = {0.001, FLIP_PPD_LIMIT};
    for (size_t i = 0; i < COUNT_OF(densities); i++) {
        FlipScore score =
            flip_score(noise_image(&arena, 9, 9, 1), noise_image(&arena, 9, 9, 2), (Viewing){densities[i], 1});
        cr_assert(score.mean > 0 && score.mean <= score.max && score.max <= 1);
    }
}

Test(flip, a_mask_limits_the_score)
{
    ErrorMap map = {.width = 2, .height = 2, .error = (float[]){0.25f, 1, 0.5f, 1}};
    FlipScore score = flip_score_inside(map, (uint8_t[]){1, 0, 255, 0});
    cr_assert(score.mean == 0.375 && score.max == 0.5);
    cr_assert_eq(flip_score_inside(map, (uint8_t[4]){}).mean, 0);
}

Test(flip, heat_grows_lighter_from_black)
{
    ErrorMap map = {.width = 11, .height = 2, .error = ARENA_NEW(&arena, float, 22)};
    for (int i = 0; i < 22; i++)
        map.error[i] = (float)i / 21;
    Image heat;
    cr_assert(image_decode_png(&arena, "heat", flip_heat_png(&arena, map), &heat, &(Error){}));
    cr_assert(heat.width == map.width && heat.height == map.height);
    cr_assert_arr_eq(heat.rgb, "\0\0\0", 3);
    for (const uint8_t *at = heat.rgb; at < heat.rgb + image_bytes(heat) - 3; at += 3)
        cr_assert_gt(2 * (at[3] - at[0]) + 7 * (at[4] - at[1]) + (at[5] - at[2]), 0);
}

Test(flip, a_headsets_density_is_that_of_the_degree_straight_ahead)
{
    Headset headset = {.fov = {.left = tanf(glm_rad(54)), .right = tanf(glm_rad(40))}};
    double pixels_per_tangent = 840 / (headset.fov.left + headset.fov.right);
    Viewing viewing = headset_viewing(&headset, (Display){.width = 840, .view_count = 2});
    cr_assert_float_eq(viewing.pixels_per_degree, 2 * tan(M_PI / 360) * pixels_per_tangent, 0.001);
    cr_assert_eq(viewing.view_count, 2);
}
