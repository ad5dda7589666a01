/* What the lens shows and hides, and what hides it. */
#include "tests/render/studio.h"

#define BIG_LENS "'telescope': {'lens_radius': 0.04, 'glass': false},"
#define GREEN_WORLD "{'mesh': 'box', 'position': [0, 0, -200], 'scale': [900, 900, 1], " UNLIT("#00ff00") "}"

static FrameState before_both_eyes(const Scene *scene)
{
    return state_of(scene, POSE_IDENTITY, posed(0, 0, -0.15f, 0, 0, 0));
}

static void expect_lens_filled(const Take *take, uint32_t color)
{
    int wrong = 0;
    EACH_PIXEL (take, x, y)
        wrong += lens_radii_at(take, x, y) < 0.95f && color_at(take, x, y) != color;
    cr_expect(sees_lens(take) && !wrong, "%s: %d pixels are not %06x", take->label, wrong, color);
}

TestEverySetup(lens, a_weapon_does_not_block_its_own_scope)
{
    Scene *scene = studio_scene(setup, BIG_LENS
                                "'objects': [" GREEN_WORLD "], 'viewmodel': {'objects': [{'mesh': 'box',"
                                " 'position': [0, -0.03, -0.8], 'scale': [0.05, 0.05, 1.2], " UNLIT("#ff00ff") "}]}");
    FrameState states[4];
    for (int i = 0; i < 4; i++) {
        states[i] = before_both_eyes(scene);
        headset_eyes(&scene->headset, posed(i & 1 ? 0.01f : -0.01f, i & 2 ? 0.01f : -0.01f, 0, 0, 0, 0),
                     states[i].eyes);
    }
    Takes all = shoot(setup, scene, states, COUNT_OF(states));
    EACH_LENS_TAKE (take, all)
        expect_lens_filled(take, GREEN);
}

TestEverySetup(lens, it_shows_nothing_inside_the_tube_beside_it_or_hidden_from_it)
{
    Scene *scene = studio_scene(
        setup, BIG_LENS
        "'objects': [" GREEN_WORLD ","
        "{'mesh': 'box', 'position': [0, 0, -0.3], 'scale': 0.03, " UNLIT(
            "#ff0000") "},"
                       "{'mesh': 'box', 'position': [0.1, 0, -0.35], 'scale': [0.02, 2, 0.3], " UNLIT(
                           "#0000ff") "},"
                                      "{'mesh': 'box', 'position': [0, 0, -9], 'scale': 7, 'in_lens': false, " UNLIT(
                                          "#ff00ff") "}]");
    FrameState state = before_both_eyes(scene);
    Takes all = shoot(setup, scene, &state, 1);
    EACH_LENS_TAKE (take, all) {
        expect_lens_filled(take, GREEN);
        cr_expect(patch_of(take, BLUE).area > 100 && patch_of(take, MAGENTA).area > 100, "%s", take->label);
    }
}

TestEverySetup(lens, far_objects_a_few_centimetres_apart_keep_their_order)
{
    Scene *scene = studio_scene(
        setup, BIG_LENS
        "'objects': ["
        "{'mesh': 'box', 'position': [0, 0, -1000.02], 'scale': [300, 300, 0.001], " UNLIT(
            "#ff0000") "},"
                       "{'mesh': 'box', 'position': [0, 0, -1000], 'scale': [200, 200, 0.01], " UNLIT(
                           "#00ff00") "},"
                                      "{'mesh': 'box', 'position': [0, 0, -1000.04], 'scale': [400, 400, 0.01], " UNLIT(
                                          "#0000ff") "}]");
    FrameState state = state_of(scene, posed(0, 0, 0, 3, 2, 10), posed(0, 0, -0.15f, 0, 0, 0));
    Takes all = shoot(setup, scene, &state, 1);
    EACH_LENS_TAKE (take, all)
        expect_lens_filled(take, GREEN);
}

TestEverySetup(lens, near_objects_two_millimetres_apart_keep_their_order_with_every_viewmodel)
{
    Scene *scene = studio_scene(
        setup, BIG_LENS
        "'viewmodel': {}, 'objects': ["
        "{'mesh': 'box', 'position': [0, 0, -4.002], 'scale': [3, 3, 0.001], " UNLIT(
            "#ff0000") "},"
                       "{'mesh': 'box', 'position': [0, 0, -4], 'scale': [2, 2, 0.001], " UNLIT(
                           "#00ff00") "},"
                                      "{'mesh': 'box', 'position': [0, 0, -4.004], 'scale': [4, 4, 0.001], " UNLIT(
                                          "#0000ff") "}]");
    FrameState state = state_of(scene, posed(0, 0, 0, 3, 2, 10), posed(0, 0, -0.15f, 0, 0, 0));
    Takes all = shoot(setup, scene, &state, 1);
    EACH_LENS_TAKE (take, all)
        expect_lens_filled(take, GREEN);
}

TestEverySetup(lens, a_floor_from_near_to_far_has_no_seam_and_nor_has_glass_just_above_it)
{
    Scene *scene = studio_scene(
        setup, BIG_LENS "'objects': [{'mesh': 'plane', 'position': [0, -6, 0], 'scale': 400, " UNLIT(
                   "#00ff00") "},"
                              "{'mesh': 'plane', 'position': [0, -5.98, 0], 'scale': 400, " UNLIT("#00000080") "}]");
    FrameState state = state_of(scene, posed(0, 0, 0, 0, -10, 20), posed(0, -0.026f, -0.15f, 0, -10, 0));
    Takes all = shoot(setup, scene, &state, 1);
    EACH_LENS_TAKE (take, all) {
        /* Half the light is 187. Rounding where two slices' glass meets may cost a sample here and there. */
        int wrong = 0;
        EACH_PIXEL (take, x, y)
            wrong += lens_radii_at(take, x, y) < 0.95f && color_distance(color_at(take, x, y), 187 << 8) > 1;
        cr_expect_lt(wrong, 12, "%s: %d wrong pixels", take->label, wrong);
    }
}

static void expect_finger_over_lower_half(const Take *take)
{
    int wrong = 0;
    float edge = pixel_of_point(take, vec3_of(0, 0, -0.13f)).y;
    EACH_PIXEL (take, x, y) {
        float radii = lens_radii_at(take, x, y);
        if (y > edge + 1 && radii < 1.3f)
            wrong += color_at(take, x, y) != RED;
        else if (y < edge - 2 && radii < 0.95f)
            wrong += color_at(take, x, y) != GREEN;
        else if (y < edge - 2 && radii > 1.05f && radii < 1.45f)
            wrong +=
                color_distance(color_at(take, x, y), GREEN) < 100 || color_distance(color_at(take, x, y), BLUE) < 100;
    }
    cr_expect_eq(wrong, 0, "%s: %d wrong pixels", take->label, wrong);
}

TestEverySetup(lens, a_finger_in_front_stays_and_one_behind_does_not_show)
{
#define FINGERS                                                                           \
    "{'mesh': 'box', 'position': [0, -0.04, -0.13], 'scale': [0.3, 0.08, 0.002], " UNLIT( \
        "#ff0000") "},"                                                                   \
                   "{'mesh': 'box', 'position': [0, 0.02, -0.17], 'scale': [0.3, 0.02, 0.02], " UNLIT("#0000ff") "}"
    Scene *in_world = studio_scene(setup, BIG_LENS "'objects': [" GREEN_WORLD "," FINGERS "]");
    Scene *in_viewmodel =
        studio_scene(setup, BIG_LENS "'objects': [" GREEN_WORLD "], 'viewmodel': {'objects': [" FINGERS "]}");
    FrameState state = before_both_eyes(in_world);
    Takes all = shoot(setup, in_world, &state, 1);
    EACH_LENS_TAKE (take, all)
        expect_finger_over_lower_half(take);
    all = shoot(setup, in_viewmodel, &state, 1);
    EACH_LENS_TAKE (take, all)
        if (!uses(take, FEATURE_VIEWMODEL, "off"))
            expect_finger_over_lower_half(take);
}

TestEverySetup(lens, panes_before_the_eyepiece_and_beyond_the_objective_each_tint_once)
{
    /* The near pane covers the lens' lower half, the one at 3 m its left, and the one at 34.6 m, where
     * two of the portal's depth slices overlap, its right. Each is one sheet that lets half through. */
#define PANE(place, size) \
    "{'mesh': 'plane', 'rotation': {'pitch': 90}, 'position': " place ", 'scale': " size ", " UNLIT("#00000080") "}"
    Scene *scene = studio_scene(setup, BIG_LENS "'objects': [" GREEN_WORLD "," PANE("[0, -0.1, -0.1]", "0.2") "," PANE(
                                           "[-1, 0, -3]", "2") "," PANE("[20, 0, -34.55]", "40") "]");
    FrameState state = before_both_eyes(scene);
    Takes all = shoot(setup, scene, &state, 1);
    const float through = 1 - 128 / 255.0f;
    EACH_LENS_TAKE (take, all) {
        for (int corner = 0; corner < 4; corner++) {
            vec2s pixel = pixel_through_lens(take, vec3_of(corner & 1 ? 6 : -6, corner & 2 ? -6 : 6, -200));
            cr_expect_float_eq(linear_green(color_at_pixel(take, pixel)), corner & 2 ? through * through : through,
                               0.01, "%s, corner %d", take->label, corner);
        }
    }
}

#define SHAPES(count, radius)                                                          \
    "{'mesh': 'sphere', 'material': {'color': '#c08040'}, 'scatter': {'count': " count \
    ", 'seed': 3, 'radius': " radius ", 'height': [-8, 8], 'scale': [1, 4]}}"

TestEverySetup(lens, mirrored_poses_give_mirrored_pictures)
{
    Scene *scene = studio_scene(
        setup, "'telescope': {'glass': false}, 'objects': ["
               "{'mesh': 'box', 'position': [3, 1, -100], 'scale': 3, " UNLIT(
                   "#00ff00") "},"
                              "{'mesh': 'box', 'position': [-3, 1, -100], 'scale': 3, " UNLIT("#00ff00") "}]");
    FrameState states[] = {state_of(scene, posed(0, 0, 0, 2, 0, 5), posed(0.03f, 0, -0.05f, -1, 0, 0)),
                           state_of(scene, posed(0, 0, 0, -2, 0, -5), posed(-0.03f, 0, -0.05f, 1, 0, 0))};
    Takes all = shoot(setup, scene, states, 2);
    EACH_LENS_TAKE (take, all) {
        if (take->state_index != 0 || take->eye != EYE_RIGHT)
            continue;
        const Take *mirror = take + all.count / 2 - 1;
        Patch right = patch_in_lens(take, GREEN), left = patch_in_lens(mirror, GREEN);
        cr_expect_gt(right.area, 400, "%s", take->label);
        cr_expect_float_eq(left.area, right.area, 0.02 * right.area, "%s", mirror->label);
        cr_expect_float_eq(left.center.x, scene->display.width - right.center.x, 0.3, "%s", mirror->label);
        cr_expect_float_eq(left.center.y, right.center.y, 0.3, "%s", mirror->label);
    }
}

TestEverySetup(lens, it_may_cross_the_near_plane_leave_the_screen_or_turn_away)
{
    Scene *scene = studio_scene(setup, "'telescope': {'glass': false, 'field_of_view': 20}, 'background': '#00ff00'");
    const Pose sweep[] = {
        posed(0.032f, 0, -0.012f, 0, 0, 0),   posed(0.032f, 0, -0.011f, 35, 0, 0), posed(0.032f, 0, -0.005f, 0, 50, 0),
        posed(0.032f, 0, 0, 0, 0, 0),         posed(0.04f, 0, 0.004f, 40, 0, 0),   posed(0.17f, 0, -0.1f, -30, 0, 0),
        posed(0, 0.1f, -0.1f, 0, 20, 0),      posed(0.9f, 0, -0.1f, 0, 0, 0),      posed(0.032f, 0, -0.1f, 60, 0, 0),
        posed(0.032f, 0, -0.1f, 89.9f, 0, 0), posed(0.032f, 0, -0.1f, 90, 0, 0),   posed(0.032f, 0, -0.5f, 180, 0, 0),
        posed(0, 0, 0.3f, 180, 0, 0),
    };
    FrameState states[COUNT_OF(sweep)];
    for (size_t i = 0; i < COUNT_OF(sweep); i++)
        states[i] = state_of(scene, POSE_IDENTITY, sweep[i]);
    Takes all = shoot(setup, scene, states, COUNT_OF(states));
    EACH_LENS_TAKE (take, all) {
        /* Well within the lens it shows the world, well outside it nothing changes, and between it is one or the other.
         */
        const Take *off = with_technique(all, take, FEATURE_TELESCOPE, "off");
        int wrong = 0;
        EACH_PIXEL (take, x, y) {
            if (!x || !y)
                continue;
            float radii[] = {lens_radii_at(take, x - 2, y), lens_radii_at(take, x + 2, y),
                             lens_radii_at(take, x, y - 2), lens_radii_at(take, x, y + 2)};
            if (fmaxf(fmaxf(radii[0], radii[1]), fmaxf(radii[2], radii[3])) < 0.9f)
                wrong += color_at(take, x, y) != GREEN;
            else if (color_distance(color_at(take, x, y), color_at(off, x, y)) > 1)
                wrong += fminf(fminf(radii[0], radii[1]), fminf(radii[2], radii[3])) > 1.1f &&
                         isfinite(radii[0] + radii[1] + radii[2] + radii[3]);
        }
        cr_expect_eq(wrong, 0, "%s: %d wrong pixels", take->label, wrong);
    }
}

TestEverySetup(lens, a_shut_or_unseen_lens_costs_nothing)
{
    Scene *scene = studio_scene(setup, "'telescope': {}, 'objects': [" SHAPES("50", "[10, 60]") "]");
    FrameState states[] = {before_both_eyes(scene), state_of(scene, POSE_IDENTITY, posed(0, -0.6f, -0.1f, 0, 0, 0))};
    states[0].telescope.open = false;
    Takes all = shoot(setup, scene, states, COUNT_OF(states));
    EACH_LENS_TAKE (take, all) {
        const Take *off = with_technique(all, take, FEATURE_TELESCOPE, "off");
        cr_expect(take->stats.draws == off->stats.draws && take->stats.attachment_bytes == off->stats.attachment_bytes,
                  "%s", take->label);
        cr_expect_eq(count_differences(take, off, 0, 0, INFINITY), 0, "%s", take->label);
    }
}

TestEverySetup(lens, the_techniques_agree_on_a_lit_world_and_occlusion_leaves_the_lens_alone)
{
    const char *world =
        "'telescope': {'lens_radius': 0.03, 'reticle': true}, 'viewmodel': {}, 'sky': {'clouds': 0.5},"
        "'sun': {'shadows': true, 'shadow_size': 256}, 'fog': {'density': 0.004}, 'objects': [" SHAPES(
            "150",
            "[5, 60]") ","
                       "{'mesh': 'sphere', 'position': [-1, -1, -2], 'repeat': {'count': 3, 'position': [0.7, 0, 0]}},"
                       "{'mesh': 'sea', 'segments': 32, 'scale': 900, 'position': [0, -2, 0], 'material': {'waves': "
                       "{'height': 0.3}}}]";
    Scene *plain = studio_scene(setup, "%s", world);
    Scene *occluded = studio_scene(setup, "'ambient_occlusion': true, %s", world);
    FrameState state = state_of(plain, posed(0, 0, 0, 3, -2, 4), posed(0.02f, 0, -0.1f, 2, -3, 0));
    Takes all = shoot(setup, plain, &state, 1);
    Takes darkened = shoot(setup, occluded, &state, 1);
    EACH_LENS_TAKE (take, all) {
        const Take *reference = with_technique(all, take, FEATURE_TELESCOPE, "stencil-culled");
        /* A texture is resampled for one of the eyes; the others may only round an edge's samples differently. */
        bool resampled = uses(take, FEATURE_TELESCOPE, "texture");
        int differing = count_differences(take, reference, resampled ? 24 : 3, 0, 1.5f);
        cr_expect_lt(differing, resampled ? 300 : 60, "%s: %d pixels differ", take->label, differing);

        const Take *after = darkened.takes + (take - all.takes);
        cr_expect_eq(count_differences(take, after, 1, 0, 0.95f), 0, "%s", take->label);
        cr_expect_gt(count_differences(take, after, 1, 1.5f, INFINITY), 20, "%s", take->label);
    }
}

TestEverySetup(lens, only_stencil_loses_what_is_outside_the_main_view)
{
    Scene *scene = studio_scene(
        setup, "'telescope': {'lens_radius': 0.04, 'glass': false, 'tracking': 1},"
               "'objects': [{'mesh': 'box', 'position': [0, 86.6, -50], 'scale': 40, " UNLIT("#00ff00") "}]");
    FrameState state = state_of(scene, posed(0, 0, 0, 0, -10, 0), posed(0, 0.04f, -0.12f, 0, 60, 0));
    Takes all = shoot(setup, scene, &state, 1);
    EACH_LENS_TAKE (take, all) {
        float area = patch_in_lens(take, GREEN).area;
        cr_expect(uses(take, FEATURE_TELESCOPE, "stencil") ? area == 0 : area > 1000, "%s: %g pixels", take->label,
                  area);
    }
}

/* On red, the red channel shows the vignette and the green one the highlight. A reticle's glass is a whole disc. */
TestEverySetup(lens, the_glass_has_its_whole_vignette_and_highlight_from_any_side)
{
    const char *keys = "'background': '#ff0000', 'viewmodel': {}, 'telescope': {'lens_radius': 0.05, 'reticle': %s}";
    Scene *plain = studio_scene(setup, keys, "false");
    FrameState states[] = {state_of(plain, POSE_IDENTITY, posed(0, 0, -0.12f, 0, 0, 100)),
                           state_of(plain, POSE_IDENTITY, posed(0, 0, -0.3f, 35, -20, 0))};
    Takes rings = shoot(setup, plain, states, COUNT_OF(states));
    Takes discs = shoot(setup, studio_scene(setup, keys, "true"), states, COUNT_OF(states));
    EACH_LENS_TAKE (take, rings) {
        int lit = 0, cut = 0, misshaded = 0;
        EACH_PIXEL (take, x, y) {
            float radii = lens_radii_at(take, x, y);
            if (radii > 0.9f)
                continue;
            float highlight = linear_green(color_at(take, x, y));
            float left = 1 - 0.5f * glm_smoothstep(0.7f, 1, radii * radii);
            lit += highlight > 0.02f;
            cut += highlight < linear_green(color_at(discs.takes + (take - rings.takes), x, y)) - 0.02f;
            misshaded += highlight == 0 && fabsf(linear_green(color_at(take, x, y) >> 8) - left) > 0.04f;
        }
        cr_expect(lit > 5 && !cut && !misshaded, "%s: %d lit, %d cut, %d misshaded", take->label, lit, cut, misshaded);
    }
}

TestEverySetup(lens, a_visor_and_a_body_just_behind_the_bezel_look_the_same_in_every_technique)
{
    Scene *scene = studio_scene(
        setup,
        BIG_LENS "'background': '#00ff00', 'near': 0.002, 'objects': ["
                 "{'mesh': 'box', 'position': [0, 0, -0.005], 'scale': [1, 1, 0.0001], 'material': {'unlit': "
                 "true, 'color': '#ff000080'}},"
                 "{'mesh': 'plane', 'position': [0.07, 0, -0.1501], 'scale': 0.05, 'rotation': {'pitch': 90}, " UNLIT(
                     "#0000ff") "}]");
    FrameState state = before_both_eyes(scene);
    Takes all = shoot(setup, scene, &state, 1);
    EACH_LENS_TAKE (take, all) {
        int differing = count_differences(take, with_technique(all, take, FEATURE_TELESCOPE, "off"), 1, 1.1f, INFINITY);
        cr_expect_eq(differing, 0, "%s: %d pixels differ", take->label, differing);
    }
}
