#include "tests/rig/checks.h"
#include "tests/rig/user.h"

static const double FRAME_S = 1.0 / 72;

static User opened(void)
{
    RigInfo info = spyglass_info();
    User user = user_holding(&info);
    user_carry(&user, BEFORE_CHEST, 0.35f);
    return user;
}

static User looking(int hand_count)
{
    RigInfo info = spyglass_info();
    return user_looking(&info, hand_count);
}

static Pose shifted(Pose pose, float x, float y, float z)
{
    return (Pose){pose.orientation, glms_vec3_add(pose.position, vec3_of(x, y, z))};
}

Test(spyglass, only_a_squeeze_within_reach_takes_it)
{
    RigInfo info = spyglass_info();
    User user = user_start(&info);
    user_place(&user, info.spyglass.holster, 0.1f);
    user_wait(&user, 0.2);
    user_carry(&user, shifted(info.spyglass.holster, 0.13f, 0, 0), 0.1f);
    user.input.hands[HAND_RIGHT].squeeze = 1;
    user_wait(&user, 0.2);
    cr_assert_eq(user.grabs, 0);
    assert_near(user.state.telescope.eyepiece.position, vec3_of(0.2f, -0.55f, -0.1f), 1e-6f);

    user_carry(&user, shifted(info.spyglass.holster, 0.11f, 0, 0), 0.1f);
    cr_assert_eq(user.grabs, 1);
    assert_near(user.state.telescope.eyepiece.position, vec3_of(0.31f, -0.55f, -0.1f), 1e-4f);
}

Test(spyglass, each_grab_point_is_taken_by_the_hand_nearest_it)
{
    const float distances_m[] = {0.015f, 0.03f, 0.045f, 0.06f, 0.08f, 0.1f};
    RigInfo info = spyglass_info();
    for (size_t i = 0; i < COUNT_OF(distances_m); i++) {
        User user = user_start(&info);
        user_place(&user, info.spyglass.holster, distances_m[i] + 0.003f);
        user.input.hands[HAND_LEFT].squeeze = 1;
        user_wait(&user, 0.5);
        assert_near(user.state.anchors[ANCHOR_LEFT_HAND].position,
                    pose_point(user.state.telescope.eyepiece, vec3_of(0, 0, -distances_m[i])), 1e-5f);
    }
}

Test(spyglass, two_hands_at_one_end_still_open_it)
{
    RigInfo info = spyglass_info();
    User user = user_start(&info);
    user_place(&user, info.spyglass.holster, 0.04f);
    user.input.hands[HAND_RIGHT].squeeze = 1;
    user_wait(&user, 0.1);
    user.input.hands[HAND_LEFT].squeeze = 1;
    user_wait(&user, 0.1);
    user_carry(&user, BEFORE_CHEST, 0.35f);
    cr_assert(user.state.telescope.open);
}

Test(spyglass, it_slides_between_its_limits)
{
    RigInfo info = spyglass_info();
    User user = user_holding(&info);
    user_carry(&user, BEFORE_CHEST, 0.6f);
    cr_assert_float_eq(user.state.telescope.length_m, 0.35f, 1e-6);
    user_carry(&user, BEFORE_CHEST, 0.07f);
    cr_assert_float_eq(user.state.telescope.length_m, 0.10f, 1e-6);
    cr_assert(user.openings == 1 && user.shuttings == 1);
}

Test(spyglass, let_go_past_half_way_it_snaps_open_and_before_it_shut)
{
    RigInfo info = spyglass_info();
    for (int past = 0; past < 2; past++) {
        User user = user_holding(&info);
        user_carry(&user, BEFORE_CHEST, past ? 0.28f : 0.23f);
        cr_assert_eq(user.state.telescope.length_m > 0.225f, past);
        cr_assert_eq(user.state.telescope.open, past);
        user.input.hands[HAND_LEFT].squeeze = 0;
        user_wait(&user, 0.25);
        cr_assert_float_eq(user.state.telescope.length_m, past ? 0.35f : 0.1f, 1e-4);
    }
}

Test(spyglass, a_hand_that_wavers_at_any_length_flips_it_once_at_most)
{
    RigInfo info = spyglass_info();
    for (int centre_cm = 18; centre_cm <= 28; centre_cm++) {
        User user = user_holding(&info);
        user_carry(&user, BEFORE_CHEST, centre_cm / 100.0f);
        for (int frame = 0; frame < 100; frame++) {
            user_place(&user, BEFORE_CHEST, centre_cm / 100.0f + 0.015f * sinf(frame * 0.6f));
            user_frame(&user, FRAME_S);
        }
        cr_assert_leq(user.openings + user.shuttings, 1, "at %d cm", centre_cm);
    }
}

Test(spyglass, let_go_it_shuts_and_glides_to_the_holster_wherever_the_body_is)
{
    User user = looking(2);
    user.input.hands[HAND_LEFT].squeeze = user.input.hands[HAND_RIGHT].squeeze = 0;
    vec3s before = user.state.telescope.eyepiece.position;
    user_frame(&user, FRAME_S);
    assert_near(user.state.telescope.eyepiece.position, before, 0.1f);
    user.input.head = (Pose){rotation_from_angles((Angles){90, -30, 0}), vec3_of(1, 2, 3)};
    user_wait(&user, 1.5);
    assert_near(user.state.telescope.eyepiece.position, vec3_of(0.9f, 1.45f, 2.8f), 1e-4f);
    cr_assert(!user.state.telescope.open && user.releases == 2 && user.shuttings == 1);
    cr_assert_float_eq(user.state.telescope.length_m, 0.1f, 1e-4);
}

Test(spyglass, the_eye_draws_it_smoothly_from_13_cm_and_lets_go_again)
{
    for (int hand_count = 1; hand_count <= 2; hand_count++) {
        User user = looking(hand_count);
        user_carry(&user, shifted(at_right_eye(0), 0, 0, -0.15f), 0.35f);
        for (int step = 0; step <= 300; step++) {
            float hands_m = 0.05f + 0.001f * (float)abs(step - 150), before_m = eye_distance_m(&user.state, EYE_RIGHT);
            user_place(&user, shifted(at_right_eye(0), 0, 0, 0.05f - hands_m), 0.35f);
            user_frame(&user, FRAME_S);
            float now_m = eye_distance_m(&user.state, EYE_RIGHT);
            cr_assert_lt(fabsf(now_m - before_m), 0.004f, "a jump at %g m", hands_m);
            cr_assert(hands_m < 0.135f || fabsf(now_m - hands_m) < 0.001f, "drawn at %g m", hands_m);
            cr_assert(hands_m > 0.078f || fabsf(now_m - 0.05f) < 0.0002f, "not locked at %g m", hands_m);
        }
    }
}

Test(spyglass, locked_it_keeps_the_eye_on_its_axis_and_the_drawn_hands_on_the_tube)
{
    User user = looking(2);
    user_carry(&user, shifted(at_right_eye(0), 0.02f, -0.02f, -0.01f), 0.35f);
    user_wait(&user, 8);
    Pose tube_from_world = pose_inverse(user.state.telescope.eyepiece);
    assert_near(pose_point(tube_from_world, user.state.eyes[EYE_RIGHT].pose.position), vec3_of(0, 0, 0.05f), 2e-4f);
    for (int side = 0; side < HAND_COUNT; side++) {
        Pose hand = pose_multiply(tube_from_world, user.state.anchors[ANCHOR_LEFT_HAND + side]);
        assert_near(hand.position, vec3_of(0, 0, side == HAND_RIGHT ? -0.045f : -0.35f), 1e-5f);
        assert_near(pose_forward(hand), vec3_of(0, 0, 1), 1e-5f);
    }
}

Test(spyglass, it_stays_on_an_eye_that_moves)
{
    User user = looking(2);
    for (int frame = 0; frame < 144; frame++) {
        user.input.head = (Pose){rotation_from_angles((Angles){30 * (1 - cosf(frame * 0.05f)), 0, 0}),
                                 vec3_of(0.2f * (1 - cosf(frame * 0.07f)), 0, 0)};
        user_place(&user, pose_multiply(user.input.head, at_right_eye(0)), 0.35f);
        user_frame(&user, FRAME_S);
        cr_assert_float_eq(eye_distance_m(&user.state, EYE_RIGHT), 0.05f, 2e-4);
    }
}

Test(spyglass, it_changes_eyes_without_a_jump)
{
    User user = looking(2);
    for (int frame = 1; frame <= 72; frame++) {
        vec3s before = user.state.telescope.eyepiece.position;
        user_place(&user, shifted(at_right_eye(0), -0.064f * fminf(frame / 36.0f, 1), 0, 0), 0.35f);
        user_frame(&user, FRAME_S);
        assert_near(user.state.telescope.eyepiece.position, before, 0.009f);
    }
    assert_near(user.state.telescope.eyepiece.position, vec3_of(-0.032f, 0, -0.05f), 0.001f);
}

Test(spyglass, between_the_eyes_it_stays_with_the_one_it_has)
{
    User user = looking(2);
    user_carry(&user, shifted(at_right_eye(0), -0.032f, 0, 0), 0.35f);
    for (int frame = 0; frame < 144; frame++) {
        user_place(&user, shifted(at_right_eye(0), -0.032f + 0.003f * sinf(frame * 0.3f), 0, 0), 0.35f);
        user_frame(&user, FRAME_S);
        cr_assert_float_eq(eye_distance_m(&user.state, EYE_RIGHT), 0.05f, 2e-4);
    }
}

Test(spyglass, a_tube_held_across_the_face_is_not_drawn)
{
    User user = opened();
    Pose across = {rotation_from_angles((Angles){-85, 0, 0}), vec3_of(0.032f, 0, -0.08f)};
    user_carry(&user, across, 0.35f);
    assert_near(user.state.telescope.eyepiece.position, across.position, 0.001f);
}

Test(spyglass, lost_tracking_holds_it_where_it_was)
{
    User user = opened();
    Input before = user.input;
    user.input.hands[HAND_LEFT] = user.input.hands[HAND_RIGHT] = (HandInput){};
    user.input.head.position.x = NAN;
    user_wait(&user, 1);
    assert_near(user.state.telescope.eyepiece.position, BEFORE_CHEST.position, 1e-4f);
    before.time_s = user.input.time_s;
    user.input = before;
    user_wait(&user, 0.2);
    cr_assert(user.state.telescope.open && user.releases == 0);
}

Test(spyglass, a_controller_that_jumps_20_cm_is_followed_without_ringing)
{
    Random random = {1};
    for (int trial = 0; trial < 12; trial++) {
        User user = opened();
        user.input.hands[HAND_LEFT].squeeze = 0;
        vec3s jump = glms_vec3_scale_as(random_vector(&random, 1), 0.2f);
        Pose goal = shifted(BEFORE_CHEST, jump.x, jump.y, jump.z);
        user_place(&user, goal, 0.35f);
        for (int frame = 0; frame < 36; frame++) {
            user_frame(&user, FRAME_S);
            assert_near(user.state.telescope.eyepiece.position, BEFORE_CHEST.position, 0.23f);
            cr_assert(user.state.telescope.open);
            if (frame >= 18)
                assert_near(user.state.telescope.eyepiece.position, goal.position, 0.001f);
        }
    }
}

Test(spyglass, a_glitch_of_one_controller_leaves_it_open_at_the_eye)
{
    Random random = {2};
    for (int trial = 0; trial < 24; trial++) {
        User user = looking(2);
        vec3s *position = &user.input.hands[trial % 2].grip.position;
        *position = glms_vec3_add(*position, glms_vec3_scale_as(random_vector(&random, 1), 0.2f));
        user_frame(&user, FRAME_S);
        user_place(&user, at_right_eye(0), 0.35f);
        user_wait(&user, 0.5);
        cr_assert_eq(user.shuttings, 0);
        assert_near(user.state.telescope.eyepiece.position, at_right_eye(0).position, 0.001f);
    }
}

Test(spyglass, long_frames_leave_it_locked)
{
    User user = looking(2);
    const double frames_s[] = {0.1, 0.24, 0.26, 2, 0, 1e-7, 30};
    for (size_t i = 0; i < COUNT_OF(frames_s); i++) {
        user_place(&user, at_right_eye((float)i), 0.35f);
        user_frame(&user, frames_s[i]);
        cr_assert_float_eq(eye_distance_m(&user.state, EYE_RIGHT), 0.05f, 2e-4);
    }
}

static void randomise_constants(SpyglassInfo *info, Random *random)
{
    info->step_hz = random_between(random, 60, 500);
    info->hand_hz = random_between(random, 5, 100);
    info->snap_hz = random_between(random, 1, 100);
    info->hand_speed_m_s = random_between(random, 1, 100);
    info->one_hand.wrist_lever_m = random_between(random, 0.01f, 1);
    info->two_hands.wrist_lever_m = random_between(random, 0.01f, 1);
}

Test(spyglass, whatever_the_hands_do_it_stays_whole_and_then_comes_to_rest)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        Random random = {seed};
        RigInfo info = spyglass_info();
        if (seed % 2)
            randomise_constants(&info.spyglass, &random);
        User user = user_looking(&info, 1 + seed / 2 % 2);
        for (int frame = 0; frame < 60; frame++) {
            HandInput *hand = &user.input.hands[random_below(&random, 2)];
            hand->grip = random_pose(&random, 0.4f);
            hand->tracked = random_below(&random, 5) > 0;
            if (random_below(&random, 10) == 0)
                user.input.head = random_pose(&random, 0.3f);
            user_frame(&user, random_between(&random, 0, 0.08f));
            const TelescopeState *telescope = &user.state.telescope;
            cr_assert(telescope->length_m >= 0.1f && telescope->length_m <= 0.35f, "seed %lu", seed);
            cr_assert_float_eq(glms_quat_norm(telescope->eyepiece.orientation), 1, 1e-5, "seed %lu", seed);
            cr_assert_float_eq(glms_vec3_norm(telescope->aim), 1, 1e-5, "seed %lu", seed);
            cr_assert_lt(glms_vec3_norm(telescope->eyepiece.position), 1.5f, "seed %lu", seed);
        }
        user_wait(&user, 4);
        vec3s before = user.state.telescope.eyepiece.position;
        user_frame(&user, FRAME_S);
        assert_near(user.state.telescope.eyepiece.position, before, 1e-4f);
    }
}
