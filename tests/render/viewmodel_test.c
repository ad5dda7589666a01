#include "tests/render/studio.h"

#include <string.h>

#define GUN(material) "{'mesh': 'box', 'position': [0.1, -0.12, -0.5], 'scale': [0.06, 0.08, 0.7], " material "}"
#define GREY "'material': {'color': '#c0c0c0'}"

static const vec3s GUN_TOP = {{0.1f, -0.08f, -0.3f}};

static void expect_same_patch(Patch a, Patch b, const Take *take)
{
    cr_expect_gt(a.area, 500, "%s", take->label);
    cr_expect(fabsf(a.area - b.area) < 2 && glms_vec2_distance(a.center, b.center) < 0.1f, "%s: %g pixels, not %g",
              take->label, b.area, a.area);
}

TestEverySetup(viewmodel, a_wall_at_the_face_and_the_near_plane_leave_the_gun_whole)
{
    /* The sight is just beyond the near plane. */
    Scene *scene =
        studio_scene(setup, "'objects': [{'mesh': 'box', 'position': [0, 0, -1], 'scale': [9, 9, 1.8], " UNLIT(
                                "#000000") "}],"
                                           "'viewmodel': {'objects': [" GUN(UNLIT(
                                               "#ff00ff")) ", {'mesh': 'box', 'position': [0, 0.005, -0.012],"
                                                           " 'scale': [0.1, 0.002, 0.002], " UNLIT("#00ff00") "}]}");
    FrameState states[] = {state_of(scene, posed(0, 0, 5, 0, 0, 0), POSE_IDENTITY),
                           state_of(scene, POSE_IDENTITY, POSE_IDENTITY)};
    Takes all = shoot(setup, scene, states, 2);
    EACH_VIEWMODEL_TAKE (take, all) {
        if (take->state_index == 0)
            continue;
        const Take *in_the_open = take - all.count / 2;
        expect_same_patch(patch_of(in_the_open, MAGENTA), patch_of(take, MAGENTA), take);
        cr_expect_eq(color_at_pixel(take, pixel_of_point(take, GUN_TOP)), MAGENTA, "%s", take->label);
        cr_expect_eq(color_at_pixel(take, pixel_of_point(take, vec3_of(take->eye ? 0.032f : -0.032f, 0.005f, -0.011f))),
                     GREEN, "%s", take->label);
    }
}

TestEverySetup(viewmodel, a_crate_hides_feet_that_opt_out)
{
    Scene *scene = studio_scene(
        setup,
        "'objects': [{'mesh': 'box', 'position': [-0.5, -1, -1], 'scale': [1, 1, 0.1], " UNLIT(
            "#0000ff") "}],"
                       "'viewmodel': {'objects': [{'mesh': 'box', 'position': [0, -1.5, -1.5], 'scale': [1, 0.2, 0.2],"
                       " 'first_person': false, " UNLIT("#ff0000") "}]}");
    FrameState state = state_of(scene, POSE_IDENTITY, POSE_IDENTITY);
    Takes all = shoot(setup, scene, &state, 1);
    EACH_TAKE (take, all) {
        cr_expect_eq(color_at_pixel(take, pixel_of_point(take, vec3_of(-0.3f, -1.5f, -1.5f))), BLUE, "%s", take->label);
        cr_expect_eq(color_at_pixel(take, pixel_of_point(take, vec3_of(0.3f, -1.5f, -1.5f))), RED, "%s", take->label);
    }
}

TestEverySetup(viewmodel, its_own_field_of_view_keeps_the_silhouette)
{
    Scene *scene = studio_scene(
        setup,
        "'viewmodel': {'fov': 55, 'objects': [" GUN(UNLIT(
            "#ff00ff")) ","
                        "{'mesh': 'sphere', 'position': [-0.1, 0.15, -0.6], 'scale': 0.03, " UNLIT("#00ff00") "}]}");
    FrameState states[3];
    for (int i = 0; i < 3; i++)
        states[i] = state_of(scene, POSE_IDENTITY, POSE_IDENTITY);
    for (int i = 0; i < 4; i++) {
        float tangent = tanf(glm_rad(i / 2 ? 110 : 60) / 2);
        states[i / 2].eyes[i % 2].fov = (FieldOfView){tangent, tangent, tangent, tangent};
    }
    Takes all = shoot(setup, scene, states, 3);
    EACH_VIEWMODEL_TAKE (take, all) {
        cr_expect_lt(
            glms_vec2_distance(patch_of(take, GREEN).center, pixel_of_point(take, vec3_of(-0.1f, 0.15f, -0.6f))), 0.5,
            "%s", take->label);
        if (take->state_index == 1)
            expect_same_patch(patch_of(take - all.count / 3, MAGENTA), patch_of(take, MAGENTA), take);
    }
}

TestEverySetup(viewmodel, only_a_second_camera_neither_casts_nor_receives_shadows)
{
    /* The sun is overhead. A roof shades the second state, and a knob above the gun shades a spot of it. */
    Scene *scene = studio_scene(
        setup, "'sun': {'direction': [0, -1, 0], 'shadows': true}, 'objects': ["
               "{'mesh': 'plane', 'position': [0, -0.7, 0], 'scale': 60, " GREY "},"
               "{'mesh': 'box', 'position': [10, 2, 0], 'scale': [6, 0.1, 6]}], 'viewmodel': {'objects': [" GUN(
                   GREY) ","
                         "{'mesh': 'box', 'position': [0.1, 0, -0.22], 'scale': [0.04, 0.01, 0.04]}]}");
    FrameState states[] = {state_of(scene, POSE_IDENTITY, POSE_IDENTITY),
                           state_of(scene, posed(10, 0, 0, 0, 0, 0), POSE_IDENTITY)};
    Takes all = shoot(setup, scene, states, 2);
    EACH_VIEWMODEL_TAKE (take, all) {
        if (take->state_index == 1)
            continue;
        vec2s top = pixel_of_point(take, GUN_TOP);
        float in_sun = linear_green(color_at_pixel(take, top));
        float ratios[] = {
            linear_green(color_at_pixel(take + all.count / 2, top)) / in_sun,
            linear_green(color_at_pixel(take, pixel_of_point(take, vec3_of(0.1f, -0.08f, -0.22f)))) / in_sun,
            linear_green(color_at_pixel(take, pixel_of_point(take, vec3_of(0.1f, -0.7f, -0.7f)))) /
                linear_green(color_at_pixel(take, pixel_of_point(take, vec3_of(-0.1f, -0.7f, -0.7f)))),
        };
        for (size_t i = 0; i < COUNT_OF(ratios); i++)
            cr_expect(uses(take, FEATURE_VIEWMODEL, "dual") ? fabsf(ratios[i] - 1) < 0.05f : ratios[i] < 0.6f,
                      "%s: ratio %zu is %g", take->label, i, ratios[i]);
    }
}

TestEverySetup(viewmodel, ambient_occlusion_darkens_its_creases_and_leaves_no_halo)
{
    const char *world =
        "'sun': {'intensity': 0}, 'objects': [{'mesh': 'box', 'position': [0, 0, -5], 'scale': [40, 40, 1], " GREY "}],"
        "'viewmodel': {'objects': [{'mesh': 'box', 'position': [0, -0.11, -0.3], 'scale': [0.2, 0.02, 0.2], " GREY "},"
        "{'mesh': 'box', 'position': [0, -0.05, -0.36], 'scale': [0.2, 0.1, 0.02], " GREY "}]}";
    Scene *plain = studio_scene(setup, "%s", world);
    Scene *occluded = studio_scene(setup, "'ambient_occlusion': true, %s", world);
    FrameState state = state_of(plain, POSE_IDENTITY, POSE_IDENTITY);
    Takes before = shoot(setup, plain, &state, 1);
    Takes after = shoot(setup, occluded, &state, 1);
    EACH_VIEWMODEL_TAKE (take, before) {
        const Take *darkened = after.takes + (take - before.takes);
        const Take *bare = with_technique(before, take, FEATURE_VIEWMODEL, "off");
        int halo = 0;
        EACH_PIXEL (take, x, y)
            halo += color_at(take, x, y) == color_at(bare, x, y) &&
                    y < pixel_of_point(take, vec3_of(0, -0.02f, -0.35f)).y &&
                    color_distance(color_at(darkened, x, y), color_at(bare, x, y)) > 1;
        cr_expect_eq(halo, 0, "%s: %d pixels of halo", take->label, halo);

        vec2s crease = pixel_of_point(take, vec3_of(0, -0.092f, -0.35f));
        float ratio = linear_green(color_at_pixel(darkened, crease)) / linear_green(color_at_pixel(take, crease));
        cr_expect(uses(take, FEATURE_VIEWMODEL, "dual") ? ratio == 1 : ratio < 0.85f, "%s: the crease keeps %g",
                  take->label, ratio);
    }
}

TestEverySetup(viewmodel, the_techniques_agree_without_shadows_and_only_dual_adds_traffic)
{
    Scene *scene = studio_scene(setup, "'sky': true, 'viewmodel': {'fov': 60, 'objects': [" GUN(
                                           GREY) ","
                                                 "{'mesh': 'sphere', 'position': [0.05, -0.05, -0.4], 'scale': 0.1, "
                                                 "'material': {'color': '#ff000080'}}]}");
    FrameState state = state_of(scene, POSE_IDENTITY, POSE_IDENTITY);
    Takes all = shoot(setup, scene, &state, 1);
    uint64_t picture_bytes = 4 * (uint64_t)scene->display.width * scene->display.height * 2;
    EACH_VIEWMODEL_TAKE (take, all) {
        cr_expect_lt(count_differences(take, with_technique(all, take, FEATURE_VIEWMODEL, "single"), 2, 0, INFINITY),
                     10, "%s", take->label);
        /* One store of the picture; a second camera also stores and loads every sample. */
        uint64_t pictures = uses(take, FEATURE_VIEWMODEL, "dual") ? 1 + 2 * setup->msaa : 1;
        cr_expect_eq(take->stats.attachment_bytes, pictures * picture_bytes, "%s", take->label);
    }
}
