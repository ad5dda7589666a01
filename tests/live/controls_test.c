#include "bench/live/controls.h"
#include "bench/trace/motion.h"

#include <criterion/criterion.h>

static const World WITH_TELESCOPE = {.telescope.enabled = true};

Test(controls, techniques_go_round_in_both_directions_and_a_missing_feature_stays_off)
{
    Controls controls = controls_start((Techniques){});
    controls_cycle(&controls, &WITH_TELESCOPE, FEATURE_TELESCOPE, -1);
    cr_assert_eq(controls.techniques.of[FEATURE_TELESCOPE], technique_count(FEATURE_TELESCOPE) - 1);
    controls_cycle(&controls, &WITH_TELESCOPE, FEATURE_TELESCOPE, 1);
    controls_cycle(&controls, &WITH_TELESCOPE, FEATURE_VIEWMODEL, 1);
    cr_assert_eq(controls.techniques.of[FEATURE_TELESCOPE], TECHNIQUE_OFF);
    cr_assert_eq(controls.techniques.of[FEATURE_VIEWMODEL], TECHNIQUE_OFF);
}

Test(controls, a_full_push_doubles_the_zoom_each_second_at_any_frame_rate_and_a_drifting_stick_does_nothing)
{
    for (int hz = 10; hz <= 120; hz += 55) {
        Controls controls = controls_start((Techniques){});
        for (int frame = 0; frame < hz; frame++) {
            controls_zoom_stick(&controls, 1, 1.0f / hz);
            controls_zoom_stick(&controls, -0.25f, 1.0f / hz);
        }
        cr_assert_float_eq(controls.zoom, 2, 1e-3);
        controls_zoom_stick(&controls, -1, 60);
        cr_assert_float_eq(controls.zoom, 0.25, 1e-6);
    }
}

Test(controls, a_snap_turn_is_about_the_head_and_comes_once_for_each_push)
{
    Pose head = {rotation_from_angles((Angles){0, 0, 0}), vec3_of(1, 1.6f, 2)};
    Controls controls = controls_start((Techniques){});
    controls.world_from_tracking.position = vec3_of(10, 0, 0);
    /* Three pushes: a stick that trembles about the threshold is still one. */
    const float pushes[] = {0.5f, 0.8f, 1, 0.6f, 0.8f, 0, 1, 0.1f, 0.9f};
    for (size_t i = 0; i < COUNT_OF(pushes); i++)
        controls_turn_stick(&controls, pushes[i], head);

    Input input = {.head = head, .hands[HAND_RIGHT].grip = {head.orientation, vec3_of(1, 1.6f, 1)}};
    Eye eyes[EYE_COUNT] = {{.pose = head}, {.pose = head}};
    controls_place(&controls, &input, eyes);
    cr_assert_lt(glms_vec3_distance(input.head.position, vec3_of(11, 1.6f, 2)), 1e-5);
    cr_assert_lt(glms_vec3_distance(pose_forward(eyes[EYE_RIGHT].pose), vec3_of(1, 0, 0)), 1e-5);
    cr_assert_lt(glms_vec3_distance(input.hands[HAND_RIGHT].grip.position, vec3_of(12, 1.6f, 2)), 1e-5);
}
