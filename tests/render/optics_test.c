/* Where the lens puts things, and how sharply. */
#include "tests/render/studio.h"

static void expect_marker(const Take *take, uint32_t color, vec3s marker)
{
    Patch found = patch_in_lens(take, color);
    vec2s expected = pixel_through_lens(take, marker);
    cr_expect(glms_vec2_distance(found.center, expected) < 1, "%s: at (%.2f, %.2f), not (%.2f, %.2f)", take->label,
              found.center.x, found.center.y, expected.x, expected.y);
}

TestEverySetup(optics, a_marker_follows_the_formula_with_head_and_telescope_turned_apart)
{
    /* A kilometre from the origin, where careless floats would lose the millimetres. */
    Scene *scene = studio_scene(
        setup, "'telescope': {'lens_radius': 0.04, 'glass': false, 'tracking': 0.75},"
               "'objects': [{'mesh': 'sphere', 'position': [1000, 0, -100], 'scale': 1.5, " UNLIT("#00ff00") "}]");
    FrameState states[] = {
        state_of(scene, posed(1000, 0, 0, 0, 0, 0), posed(1000, 0, -0.15f, 0, 0, 0)),
        state_of(scene, posed(1000, 0, 0, 6, -3, 15), posed(1000.01f, -0.02f, -0.14f, -1, 0.7f, -40)),
        state_of(scene, posed(1000, 0, 0, -7, 4, -25), posed(999.99f, 0.03f, -0.2f, 0.5f, -0.4f, 70)),
    };
    Takes all = shoot(setup, scene, states, COUNT_OF(states));
    EACH_LENS_TAKE (take, all)
        expect_marker(take, GREEN, vec3_of(1000, 0, -100));
}

TestEverySetup(optics, the_formula_holds_in_every_viewmodel_projection)
{
    Scene *scene =
        studio_scene(setup, "'telescope': {'glass': false}, 'viewmodel': {'fov': 55},"
                            "'objects': [{'mesh': 'sphere', 'position': [1, 0.5, -100], " UNLIT("#00ff00") "}]");
    FrameState state = state_of(scene, posed(0, 0, 0, 2, 1, 5), posed(0, -0.01f, -0.15f, 0, 0, 0));
    Takes all = shoot(setup, scene, &state, 1);
    EACH_LENS_TAKE (take, all)
        expect_marker(take, GREEN, vec3_of(1, 0.5f, -100));
}

TestEverySetup(optics, each_eye_may_face_its_own_way)
{
    Scene *scene = studio_scene(
        setup, "'telescope': {'lens_radius': 0.04, 'glass': false},"
               "'objects': [{'mesh': 'sphere', 'position': [1, 0, -100], 'scale': 1.5, " UNLIT("#00ff00") "}]");
    FrameState state = state_of(scene, POSE_IDENTITY, posed(0, 0, -0.15f, 0, 0, 0));
    state.eyes[EYE_LEFT].pose = posed(-0.032f, 0, 0, 5, 0, 0);
    state.eyes[EYE_RIGHT].pose = posed(0.032f, 0, 0, -5, 0, 0);
    Takes all = shoot(setup, scene, &state, 1);
    EACH_LENS_TAKE (take, all)
        expect_marker(take, GREEN, vec3_of(1, 0, -100));
}

TestEverySetup(optics, a_mounted_reticle_stays_on_the_bore_as_the_head_turns)
{
    Scene *scene = studio_scene(
        setup, "'telescope': {'lens_radius': 0.04, 'reticle': true, 'mount': {'to': 'right_hand'}},"
               "'objects': [{'mesh': 'sphere', 'position': [0, 0, -100], 'scale': 3, " UNLIT("#00ff00") "}]");
    FrameState state = state_of(scene, posed(0, 0, 0, 10, 0, 0), posed(0, 0, -0.15f, 0, 0, 0));
    Takes all = shoot(setup, scene, &state, 1);
    EACH_LENS_TAKE (take, all) {
        /* The hairs quarter the marker: they darken it along two lines through its centre. */
        vec2s marker = pixel_through_lens(take, vec3_of(0, 0, -100));
        expect_marker(take, GREEN, vec3_of(0, 0, -100));
        vec2s hair = {}, weight = {};
        for (int step = -3; step <= 3; step++) {
            vec2s at = {{floorf(marker.x) + 0.5f + step, floorf(marker.y) + 0.5f + step}};
            vec2s dark = {{fmaxf(0.95f - linear_green(color_at_pixel(take, (vec2s){{at.x, marker.y + 4}})), 0),
                           fmaxf(0.95f - linear_green(color_at_pixel(take, (vec2s){{marker.x + 4, at.y}})), 0)}};
            hair = glms_vec2_muladd(at, dark, hair);
            weight = glms_vec2_add(weight, dark);
        }
        cr_expect(weight.x > 0.5f && weight.y > 0.5f, "%s: no reticle", take->label);
        cr_expect(glms_vec2_distance(glms_vec2_div(hair, weight), marker) < 1, "%s: off the marker", take->label);
    }
}

static Takes shoot_marker_pair(const Setup *setup, const char *optics, float apart_m, FrameState states[3])
{
    Scene *scene =
        studio_scene(setup,
                     "'telescope': {%s, 'glass': false, 'lens_radius': 0.03}, 'objects': ["
                     "{'mesh': 'sphere', 'position': [%g, 0, -100], 'scale': %g, " UNLIT(
                         "#ff0000") "},"
                                    "{'mesh': 'sphere', 'position': [%g, 0, -100], 'scale': %g, " UNLIT("#00ff00") "}]",
                     optics, 0.032 - apart_m / 2, apart_m / 2, 0.032 + apart_m / 2, apart_m / 2);
    const float distances_m[] = {0.05f, 0.1f, 0.3f};
    for (int i = 0; i < 3; i++)
        states[i] = state_of(scene, POSE_IDENTITY, posed(0.032f, 0, -distances_m[i], 0, 0, 0));
    return shoot(setup, scene, states, 3);
}

static float spacing_tangent(const Take *take)
{
    FieldOfView fov = take->state->eyes[take->eye].fov;
    float pixels = patch_in_lens(take, GREEN).center.x - patch_in_lens(take, RED).center.x;
    return pixels / take->scene->display.width * (fov.left + fov.right);
}

static const float PIXEL_TANGENT = 0.0066f;

TestEverySetup(optics, magnification_does_not_change_with_eye_distance)
{
    FrameState states[3];
    Takes all = shoot_marker_pair(setup, "'magnification': 4", 2.5f, states);
    EACH_LENS_TAKE (take, all)
        if (sees_lens(take))
            cr_expect_float_eq(spacing_tangent(take), 4 * 2.5 / 99.5, PIXEL_TANGENT, "%s", take->label);
}

TestEverySetup(optics, a_field_of_view_does_not_change_with_eye_distance)
{
    FrameState states[3];
    Takes all = shoot_marker_pair(setup, "'field_of_view': 20", 18, states);
    EACH_LENS_TAKE (take, all) {
        float lens_tangent = 0.03f / -take->state->telescope.eyepiece.position.z;
        if (take->eye == EYE_RIGHT || take->state_index == 2)
            cr_expect_float_eq(spacing_tangent(take), lens_tangent * 18 / 99.5 / tanf(glm_rad(10)), PIXEL_TANGENT, "%s",
                               take->label);
    }
}

static float bar_contrast(const Take *take, float period_m)
{
    float contrast = 0;
    for (int bar = -3; bar <= 3; bar++)
        contrast +=
            linear_green(color_at_pixel(take, pixel_through_lens(take, vec3_of(0.032f + bar * period_m, 0, -20)))) -
            linear_green(
                color_at_pixel(take, pixel_through_lens(take, vec3_of(0.032f + (bar + 0.5f) * period_m, 0, -20))));
    return contrast / 7;
}

TestEverySetup(optics, zoom_resolves_more_detail_unless_a_texture_is_too_small)
{
    for (int zoom = 2; zoom <= 8; zoom *= 2) {
        /* Bars five pixels apart in the lens, which at 4x and 8x the bare eye cannot tell apart. */
        float period_m = 5 * PIXEL_TANGENT * 19.6f / zoom;
        const char *size = zoom == 8 ? "16" : "'match'";
        Scene *scene =
            studio_scene(setup,
                         "'telescope': {'magnification': %d, 'glass': false, 'texture_size': %s}, 'objects': ["
                         "{'mesh': 'box', 'position': [%g, 0, -20], 'scale': [%g, 9, 0.001], " UNLIT(
                             "#ffffff") ","
                                        " 'repeat': {'count': 41, 'position': [%g, 0, 0]}}]",
                         zoom, size, 0.032 - 20 * period_m, period_m / 2, period_m);
        FrameState state = state_of(scene, POSE_IDENTITY, posed(0.032f, 0, -0.05f, 0, 0, 0));
        Takes all = shoot(setup, scene, &state, 1);
        EACH_LENS_TAKE (take, all) {
            if (take->eye != EYE_RIGHT)
                continue;
            if (zoom == 8 && uses(take, FEATURE_TELESCOPE, "texture"))
                cr_expect_lt(bar_contrast(take, period_m), 0.4, "%s", take->label);
            else
                cr_expect_gt(bar_contrast(take, period_m), 0.95, "%s, %dx", take->label, zoom);
        }
    }
}

TestEverySetup(optics, greys_are_the_same_seen_directly_and_through_the_lens)
{
    static const uint32_t greys[] = {0x010101, 0x0a0a0a, 0x202020, 0x555555, 0x808080, 0xbcbcbc, 0xfefefe};
    char objects[4096] = "";
    for (size_t i = 0, used = 0; i < 2 * COUNT_OF(greys); i++) {
        bool direct = i % 2;
        used += snprintf(objects + used, sizeof objects - used,
                         "%s{'mesh': 'box', 'position': [%g, %d, -100], 'scale': [%g, %d, 0.01], " UNLIT("#%06x") "}",
                         i ? "," : "", ((int)(i >> 1) - 3) * (direct ? 12 : 1.5), direct ? -80 : 0, direct ? 12 : 1.5,
                         direct ? 12 : 4, greys[i / 2]);
    }
    Scene *scene = studio_scene(
        setup, "'telescope': {'glass': false, 'lens_radius': 0.04}, 'background': '#336699', 'objects': [%s]", objects);
    FrameState state = state_of(scene, POSE_IDENTITY, posed(0, 0, -0.15f, 0, 0, 0));
    Takes all = shoot(setup, scene, &state, 1);
    EACH_LENS_TAKE (take, all) {
        for (int i = 0; i < (int)COUNT_OF(greys); i++) {
            cr_expect_eq(color_at_pixel(take, pixel_of_point(take, vec3_of((i - 3) * 12, -80, -100))), greys[i], "%s",
                         take->label);
            cr_expect_eq(color_at_pixel(take, pixel_through_lens(take, vec3_of((i - 3) * 1.5f, 0, -100))), greys[i],
                         "%s", take->label);
        }
        cr_expect_eq(color_at_pixel(take, pixel_through_lens(take, vec3_of(0, 4, -100))), 0x336699, "%s", take->label);
    }
}

TestEverySetup(optics, fog_is_thinner_in_the_lens_and_leaks_nowhere)
{
    Scene *scene =
        studio_scene(setup, "'telescope': {'glass': false, 'lens_radius': 0.03, 'fog_factor': 0.2},"
                            "'fog': {'color': '#000000', 'density': 0.01}, 'objects': ["
                            "{'mesh': 'box', 'position': [0, 0, -100.5], 'scale': [400, 400, 1], " UNLIT(
                                "#ffffff") "},"
                                           "{'mesh': 'box', 'position': [0, 3, -4], " UNLIT("#ff000080") "}]");
    FrameState state = state_of(scene, POSE_IDENTITY, posed(0, 0, -0.2f, 0, 0, 0));
    Takes all = shoot(setup, scene, &state, 1);
    EACH_LENS_TAKE (take, all) {
        float in_lens = linear_green(color_at_pixel(take, pixel_through_lens(take, vec3_of(0, 0, -100))));
        float direct = linear_green(color_at_pixel(take, pixel_of_point(take, vec3_of(0, -75, -100))));
        cr_expect_float_eq(in_lens, exp(-0.2 * 0.01 * (100 - 0.55)), 0.006, "%s", take->label);
        cr_expect_float_eq(direct, exp(-0.01 * 125), 0.006, "%s", take->label);
        cr_expect_eq(count_differences(take, with_technique(all, take, FEATURE_TELESCOPE, "off"), 0, 1.06f, INFINITY),
                     0, "%s", take->label);
    }
}
