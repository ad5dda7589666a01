#include "tests/render/studio.h"

#include <string.h>

static Takes shoot_still(const Setup *setup, const Scene *scene)
{
    static FrameState state;
    state = state_of(scene, POSE_IDENTITY, POSE_IDENTITY);
    return shoot(setup, scene, &state, 1);
}

TestEverySetup(shading, a_matte_surface_follows_lambert_under_any_scale_or_mirror)
{
    /* The sun is 60 degrees from the faces' normal, and its highlight is far from the eye. */
    Scene *scene = studio_scene(
        setup,
        "'sun': {'direction': [0, -0.866, -0.5], 'color': '#ffffff', 'intensity': 1}, 'ambient': {'intensity': 0},"
        "'materials': {'matte': {'color': '#ffffff', 'roughness': 1}}, 'objects': ["
        "{'mesh': 'box', 'position': [-1, 0, -4], 'scale': [1, 3, 0.1], 'material': 'matte'},"
        "{'mesh': 'box', 'position': [1, 0, -4], 'scale': [-1, 3, 0.1], 'material': 'matte'}]");
    Takes all = shoot_still(setup, scene);
    EACH_TAKE (take, all)
        for (int side = -1; side <= 1; side += 2)
            cr_expect_float_eq(linear_green(color_at_pixel(take, pixel_of_point(take, vec3_of(side, 0, -4)))), 0.5,
                               0.015, "%s", take->label);
}

/* Gives the first material a checker of single texels: opaque white, and black with the alpha given. */
static void add_checker(Scene *scene, uint32_t size, uint8_t alpha)
{
    static uint8_t texels[256 * 256 * 4];
    static Texture texture;
    for (uint32_t i = 0; i < size * size; i++) {
        bool white = (i + i / size) % 2 == 0;
        memset(texels + 4 * i, white ? 255 : 0, 3);
        texels[4 * i + 3] = white ? 255 : alpha;
    }
    texture = (Texture){.width = size, .height = size, .nearest = true, .srgb = true};
    World *world = &scene->world;
    world->texels = texels;
    world->texel_bytes = 4 * size * size;
    world->textures = &texture;
    world->texture_count = 1;
    world->materials[world->objects[0].material].textures[TEXTURE_COLOR] = 0;
}

TestEverySetup(shading, a_normal_map_leans_the_same_way_however_its_uvs_are_stretched)
{
    /* The map leans 45 degrees toward +u, which is +X, and that is where the sun stands: straight over the normal. */
    Scene *scene = studio_scene(
        setup, "'sun': {'direction': [-1, 0, -1], 'color': '#ffffff', 'intensity': 0.5}, 'ambient': {'intensity': 0},"
               "'materials': {'matte': {'color': '#ffffff', 'roughness': 1}}, 'objects': ["
               "{'mesh': 'plane', 'rotation': {'pitch': 90}, 'position': [0, 1, -4], 'scale': [9, 1, 0.5], 'material': "
               "'matte'},"
               "{'mesh': 'plane', 'rotation': {'pitch': 90}, 'position': [0, -2, -4], 'scale': [0.5, 1, 4], "
               "'material': 'matte'}]");
    add_checker(scene, 1, 255);
    memcpy(scene->world.texels, (uint8_t[]){218, 128, 218}, 3);
    scene->world.textures[0].srgb = false;
    uint32_t *slots = scene->world.materials[scene->world.objects[0].material].textures;
    slots[TEXTURE_COLOR] = NO_TEXTURE;
    slots[TEXTURE_NORMAL] = 0;
    Takes all = shoot_still(setup, scene);
    EACH_TAKE (take, all)
        for (int y = -2; y <= 1; y += 3)
            cr_expect_float_eq(linear_green(color_at_pixel(take, pixel_of_point(take, vec3_of(0, y, -4)))), 0.5, 0.02,
                               "%s", take->label);
}

TestEverySetup(shading, a_far_checker_averages_to_half_the_light)
{
    Scene *scene = studio_scene(
        setup,
        "'objects': [{'mesh': 'plane', 'rotation': {'pitch': 90}, 'position': [0, 0, -5], " UNLIT("#ffffff") "}]");
    add_checker(scene, 256, 255);
    Takes all = shoot_still(setup, scene);
    EACH_TAKE (take, all)
        for (int i = -4; i <= 4; i++)
            cr_expect_float_eq(
                linear_green(color_at_pixel(take, pixel_of_point(take, vec3_of(0.1f * i, 0.07f * i, -5)))), 0.5, 0.015,
                "%s", take->label);
}

TestEverySetup(shading, a_mask_cuts_both_the_surface_and_its_shadow)
{
    Scene *scene = studio_scene(
        setup, "'sun': {'direction': [0, -1, 0], 'shadows': true}, 'background': '#0000ff', 'objects': ["
               "{'mesh': 'plane', 'position': [0, 1, -2], 'material': {'alpha': 'mask', 'double_sided': true}},"
               "{'mesh': 'plane', 'position': [0, -1, -2], 'scale': 4}]");
    add_checker(scene, 2, 0);
    Takes all = shoot_still(setup, scene);
    EACH_TAKE (take, all) {
        float sunlit = linear_green(color_at_pixel(take, pixel_of_point(take, vec3_of(1, -1, -2))));
        int holes = 0;
        for (int i = 0; i < 4; i++) {
            vec3s above = vec3_of(i & 1 ? 0.25f : -0.25f, 1, i & 2 ? -2.25f : -1.75f);
            bool is_hole = color_at_pixel(take, pixel_of_point(take, above)) == BLUE;
            float below = linear_green(color_at_pixel(take, pixel_of_point(take, vec3_of(above.x, -1, above.z))));
            cr_expect_eq(is_hole, below > 0.9f * sunlit, "%s, square %d", take->label, i);
            holes += is_hole;
        }
        cr_expect_eq(holes, 2, "%s", take->label);
    }
}

TestEverySetup(shading, a_mask_with_no_holes_looks_opaque_wherever_it_is)
{
    /* The sea, a mirrored shape, one that overflows the lens, a held one, and one between the eye and the lens. */
    Scene *scene = studio_scene(
        setup,
        "'sky': true, 'telescope': {}, 'materials': {'solid': {'color': '#c04020'}}, 'objects': ["
        "{'mesh': 'sea', 'segments': 16, 'scale': 200, 'position': [0, -2, 0], 'material': {'waves': {'height': 0.4}}},"
        "{'mesh': 'cone', 'position': [-2, 0, -3], 'scale': [-1, 1, 1], 'material': 'solid'},"
        "{'mesh': 'sphere', 'position': [0.6, 0, -10], 'material': 'solid'}],"
        "'viewmodel': {'fov': 70, 'objects': [{'mesh': 'box', 'position': [0.1, -0.1, -0.3], 'scale': 0.05, "
        "'material': 'solid'},"
        "{'mesh': 'box', 'position': [0, -0.02, -0.08], 'scale': 0.02, 'material': 'solid'}]}");
    FrameState state = state_of(scene, POSE_IDENTITY, posed(0, 0, -0.1f, 0, 0, 0));
    Takes opaque = shoot(setup, scene, &state, 1);
    for (size_t i = 0; i < scene->world.material_count; i++)
        scene->world.materials[i].alpha_mode = ALPHA_MASK;
    Takes masked = shoot(setup, scene, &state, 1);
    for (size_t i = 0; i < masked.count; i++)
        cr_expect_eq(count_differences(&masked.takes[i], &opaque.takes[i], 1, 0, INFINITY), 0, "%s",
                     masked.takes[i].label);
}

TestEverySetup(shading, a_wall_shows_through_the_holes_of_a_decal)
{
    Scene *scene = studio_scene(
        setup, "'objects': [{'mesh': 'plane', 'rotation': {'pitch': 90}, 'position': [0, 0, -2], 'material': {'alpha': "
               "'mask', 'unlit': true}},"
               "{'mesh': 'plane', 'rotation': {'pitch': 90}, 'position': [0, 0, -2], " UNLIT("#0000ff") "}]");
    add_checker(scene, 2, 0);
    Takes all = shoot_still(setup, scene);
    EACH_TAKE (take, all) {
        int holes = 0;
        for (int i = 0; i < 4; i++)
            holes += color_at_pixel(take, pixel_of_point(take, vec3_of(i & 1 ? 0.25f : -0.25f, i & 2 ? 0.25f : -0.25f,
                                                                       -2))) == BLUE;
        cr_expect_eq(holes, 2, "%s", take->label);
    }
}

TestEverySetup(shading, shadows_do_not_shimmer_as_the_map_follows_the_head)
{
    /* The left eye stands still while the right one moves the point that the shadow map is centred on. */
    Scene *scene = studio_scene(
        setup, "'sun': {'direction': [-0.4, -0.8, -0.3], 'shadows': true, 'shadow_size': 256}, 'objects': ["
               "{'mesh': 'plane', 'position': [0, -1, 0], 'scale': 30},"
               "{'mesh': 'cone', 'position': [1, -0.5, -6], 'scale': 2}, {'mesh': 'sphere', 'position': [0, -0.7, -1], "
               "'scale': 0.2}]");
    FrameState states[4];
    for (int i = 0; i < 4; i++) {
        states[i] = state_of(scene, POSE_IDENTITY, POSE_IDENTITY);
        states[i].eyes[EYE_RIGHT].pose.position = vec3_of(0.043f * i, 0.017f * i, -0.029f * i);
    }
    Takes all = shoot(setup, scene, states, 4);
    EACH_TAKE (take, all)
        if (take->eye == EYE_LEFT)
            cr_expect_lt(count_differences(take, all.takes, 3, 0, INFINITY), 10, "%s", take->label);

    scene->world.sun.shadows = false;
    cr_expect_gt(count_differences(shoot(setup, scene, states, 1).takes, all.takes, 3, 0, INFINITY), 300);
}

TestEverySetup(shading, the_sea_moves_with_time_and_with_nothing_else)
{
    Scene *scene = studio_scene(
        setup, "'sky': true, 'objects': [{'mesh': 'sea', 'segments': 32, 'scale': 200, 'position': [0, -2, 0],"
               "'material': {'color': '#104050', 'roughness': 0.2, 'waves': {'height': 0.4}}}]");
    FrameState states[3];
    for (int i = 0; i < 3; i++) {
        states[i] = state_of(scene, POSE_IDENTITY, POSE_IDENTITY);
        states[i].time_s = (double[]){2, 2.5, 3602}[i];
    }
    Takes all = shoot(setup, scene, states, 3);
    cr_expect_gt(count_differences(&all.takes[0], &all.takes[2], 3, 0, INFINITY), 5000);
    cr_expect_eq(count_differences(&all.takes[0], &all.takes[4], 1, 0, INFINITY), 0);
}
