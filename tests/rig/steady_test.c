#include "tests/rig/checks.h"
#include "tests/rig/steadiness.h"
#include "tests/rig/user.h"
#include "tests/support/scratch.h"

static Tremor tremors[TREMOR_LIMIT];

static void assert_a_tenth(size_t count, int hand_count)
{
    RigInfo on = spyglass_info(), off = unstabilised_info();
    Jitter steadied = measure_jitter(&on, tremors, count, hand_count, nullptr);
    Jitter raw = measure_jitter(&off, tremors, count, hand_count, nullptr);
    cr_assert_gt(raw.picture_deg, 0.01);
    cr_assert_leq(steadied.picture_deg, raw.picture_deg / 10, "%g of %g", steadied.picture_deg, raw.picture_deg);
    cr_assert_leq(steadied.rim_deg, raw.rim_deg / 10, "%g of %g", steadied.rim_deg, raw.rim_deg);
}

static void assert_recording_is_cut(const char *name)
{
    size_t count = tremors_in(sample_path(name), tremors);
    cr_assert_gt(count, 0);
    assert_a_tenth(count, 1);
    assert_a_tenth(count, 2);
}

Test(steady, the_tremor_of_raised_hands_is_cut_to_a_tenth)
{
    assert_recording_is_cut("poses/iwer_quest3_head_controllers.csv");
}

Test(steady, the_sway_of_a_hanging_hand_is_cut_to_a_tenth)
{
    assert_recording_is_cut("poses/questset_head_controllers_first1500.csv");
}

/* Waves of random frequencies from 1.5 to 12 Hz and of equal speed, which grow out of stillness in half a second. */
static void add_waves(Wobble *wobbles, size_t count, Random *random, float speed_m_s, float speed_deg_s)
{
    for (int wave = 0; wave < 12; wave++) {
        float rad_s = 2 * GLM_PIf * random_between(random, 1.5f, 12), phase = random_between(random, 0, 2 * GLM_PIf);
        vec3s shift = random_vector(random, speed_m_s / rad_s);
        vec3s turn = random_vector(random, glm_rad(speed_deg_s) / rad_s);
        for (size_t frame = 0; frame < count; frame++) {
            float time_s = (float)frame / STEADINESS_HZ;
            float share = glm_smoothstep(0, 0.5f, time_s) * sinf(rad_s * time_s + phase);
            wobbles[frame].shift = glms_vec3_muladds(shift, share, wobbles[frame].shift);
            wobbles[frame].turn = glms_vec3_muladds(turn, share, wobbles[frame].turn);
        }
    }
}

/* At a scale of 1, a hand trembles by about 0.2 degrees and 0.4 mm RMS. */
static void make_tremors(size_t count, float scale)
{
    Random random = {1};
    for (Tremor *tremor = tremors; tremor < tremors + count; tremor++) {
        *tremor = (Tremor){.frame_count = (size_t)4 * STEADINESS_HZ};
        add_waves(tremor->hand, tremor->frame_count, &random, 0.005f * scale, 2.5f * scale);
        add_waves(tremor->head, tremor->frame_count, &random, 0.002f * scale, 1.0f * scale);
    }
}

Test(steady, random_tremor_of_any_size_is_cut_to_a_tenth)
{
    for (int halves = 1; halves <= 8; halves *= 2) {
        make_tremors(12, 0.5f * (float)halves);
        assert_a_tenth(12, 1);
        assert_a_tenth(12, 2);
    }
}

Test(steady, tremor_of_2_to_12_hz_is_cut_to_a_tenth)
{
    for (int hz = 2; hz <= 12; hz += 2) {
        tremors[0].frame_count = 2 * STEADINESS_HZ;
        for (size_t frame = 0; frame < tremors[0].frame_count; frame++) {
            float wave = sinf(2 * GLM_PIf * hz * frame / STEADINESS_HZ);
            tremors[0].hand[frame].shift = vec3_of(0.001f * wave, 0, 0);
            tremors[0].hand[frame].turn = vec3_of(glm_rad(0.3f) * wave, 0, 0);
        }
        assert_a_tenth(1, 1);
        assert_a_tenth(1, 2);
    }
}

static void assert_prompt(Swing swing)
{
    RigInfo info = spyglass_info();
    for (int angle_deg = 5; angle_deg <= 40; angle_deg *= 2) {
        swing.angle_deg = (float)angle_deg;
        Following following = measure_swing(&info, swing, nullptr);
        cr_assert(following.lag.worst_s > 0 && following.lag.worst_s < 0.05, "%d degrees in %g s, %d hands: %g s",
                  angle_deg, swing.seconds, swing.hand_count, following.lag.worst_s);
        cr_assert_leq(following.unsettled_deg, 0.02);
        cr_assert_leq(following.overshoot_deg, 0.02);
    }
}

Test(steady, a_turn_lags_by_under_50_ms_and_stops_where_the_hands_do)
{
    for (int halves = 1; halves <= 4; halves *= 2) {
        for (int hands = 1; hands <= 2; hands++) {
            assert_prompt((Swing){.seconds = 0.5f * (float)halves, .hand_count = hands});
            assert_prompt((Swing){.seconds = 0.5f * (float)halves, .hand_count = hands, .with_head = true});
        }
    }
}

/* It pulls against the eye, so the tube itself turns a little less than it does. */
Test(steady, a_wrist_that_turns_in_place_is_followed_as_promptly)
{
    RigInfo info = spyglass_info(), floor = undamped_info();
    Swing swing = {.angle_deg = 5, .seconds = 1, .hand_count = 1, .about_fist = true};
    double aims_deg[2 * STEADINESS_HZ], tube_deg[2 * STEADINESS_HZ];
    measure_swing(&info, swing, aims_deg);
    measure_swing(&floor, swing, tube_deg);
    /* Three frames are 42 ms. */
    for (int frame = STEADINESS_HZ / 5; frame < STEADINESS_HZ; frame++)
        cr_assert_geq(aims_deg[frame], tube_deg[frame - 3]);
    cr_assert_gt(aims_deg[STEADINESS_HZ], 4.5);
    cr_assert_float_eq(aims_deg[STEADINESS_HZ * 5 / 4], tube_deg[STEADINESS_HZ * 5 / 4], 0.02);
}

static Lag lag_through(size_t count, float angle_deg, int hand_count, bool with_head)
{
    RigInfo info = spyglass_info();
    cr_assert_gt(count, 0);
    Swing swing = {.angle_deg = angle_deg, .seconds = 1, .hand_count = hand_count, .with_head = with_head};
    return mean_lag(&info, swing, tremors, count);
}

static void assert_10_degrees_are_prompt(size_t count)
{
    cr_assert_lt(lag_through(count, 10, 2, false).worst_s, 0.05);
    cr_assert_lt(lag_through(count, 10, 1, true).worst_s, 0.05);
    cr_assert_lt(lag_through(count, 10, 1, false).average_s, 0.05);
}

Test(steady, a_turn_is_prompt_through_random_tremor)
{
    make_tremors(1, 1);
    assert_10_degrees_are_prompt(1);
}

Test(steady, a_turn_is_prompt_through_the_tremor_of_raised_hands)
{
    size_t count = tremors_in(sample_path("poses/iwer_quest3_head_controllers.csv"), tremors);
    assert_10_degrees_are_prompt(count);
    cr_assert_lt(lag_through(count, 20, 1, false).worst_s, 0.05);
}

Test(steady, a_turn_is_prompt_through_the_sway_of_a_hanging_hand)
{
    size_t count = tremors_in(sample_path("poses/questset_head_controllers_first1500.csv"), tremors);
    cr_assert_lt(lag_through(count, 10, 2, false).worst_s, 0.05);
    cr_assert_lt(lag_through(count, 10, 1, false).average_s, 0.05);
    cr_assert_lt(lag_through(count, 20, 1, false).worst_s, 0.05);
}

static float aim_error_deg(const User *user)
{
    return glm_deg(glms_vec3_distance(user->state.telescope.aim, pose_forward(user->state.telescope.eyepiece)));
}

/* Its ends brake as a sway does. The bound is how far it goes in 50 ms from an end. */
Test(steady, a_scan_is_followed_as_it_turns_back)
{
    RigInfo info = spyglass_info();
    for (int hands = 1; hands <= 2; hands++) {
        User user = user_looking(&info, hands);
        for (int frame = 0; frame < 4 * STEADINESS_HZ; frame++) {
            user_place(&user, at_right_eye(10 - 10 * cosf(GLM_PIf * (float)frame / STEADINESS_HZ)), 0.35f);
            user_frame(&user, 1.0 / STEADINESS_HZ);
            if (frame > STEADINESS_HZ / 2)
                cr_assert_lt(aim_error_deg(&user), 10 - 10 * cosf(GLM_PIf * 0.05f), "%d hands, frame %d", hands, frame);
        }
    }
}

Test(steady, the_aim_comes_to_rest_after_a_turn_through_tremor)
{
    RigInfo info = spyglass_info();
    make_tremors(1, 1);
    for (int hands = 1; hands <= 2; hands++) {
        double aims_deg[2 * STEADINESS_HZ];
        measure_swing(&info, (Swing){.angle_deg = 10, .seconds = 1, .hand_count = hands, .tremor = tremors}, aims_deg);
        double last_deg = aims_deg[2 * STEADINESS_HZ - 1];
        cr_assert_float_eq(last_deg, 10, 0.2);
        for (int frame = STEADINESS_HZ * 7 / 4; frame < 2 * STEADINESS_HZ; frame++)
            cr_assert_float_eq(aims_deg[frame], last_deg, 0.05);
    }
}

Test(steady, a_head_that_bobs_over_still_hands_is_no_turn)
{
    tremors[0].frame_count = (size_t)3 * STEADINESS_HZ;
    for (size_t frame = 0; frame < tremors[0].frame_count; frame++)
        tremors[0].head[frame].shift.y = 0.003f * sinf(2 * GLM_PIf * (float)frame / STEADINESS_HZ);
    assert_a_tenth(1, 2);
}

Test(steady, a_change_of_eyes_leaves_the_aim_with_the_tube)
{
    RigInfo info = spyglass_info();
    for (int hands = 1; hands <= 2; hands++) {
        User user = user_looking(&info, hands);
        Pose at_left_eye = at_right_eye(0);
        at_left_eye.position.x *= -1;
        user_carry(&user, at_left_eye, 0.35f);
        assert_near(user.state.telescope.aim, vec3_of(0, 0, -1), glm_rad(0.3f));
    }
}

/* The aim is left a degree from the tube, as a sway leaves it. Closing that at once would be a jump. */
Test(steady, a_sure_turn_takes_up_the_slack_over_several_steps)
{
    RigInfo info = spyglass_info();
    const vec3s ahead = {{0, 0, -1}};
    Steady steady = steady_start(ahead, ahead);
    steady.aim = pose_forward(at_right_eye(1));
    SteadyInput input = {ahead, ahead, .surely_turning = true};
    for (int step = 0; step < 24; step++) {
        vec3s before = steady.aim;
        steady_move(&steady, &info.spyglass.one_hand.steady, input, 1, 1 / info.spyglass.step_hz);
        cr_assert_lt(glms_vec3_distance(before, steady.aim), glm_rad(0.2f));
    }
    assert_near(steady.aim, ahead, glm_rad(0.02f));
}

Test(steady, the_measure_of_lag_finds_a_known_time_constant)
{
    RigInfo info = spyglass_info();
    SteadyInfo *never_turning = &info.spyglass.one_hand.steady;
    never_turning->tremor_s = 0.06f;
    never_turning->sure_deg_s = never_turning->turn_deg = never_turning->calm_share = 1e6f;
    Lag lag = measure_swing(&info, (Swing){.angle_deg = 20, .seconds = 1, .hand_count = 1}, nullptr).lag;
    cr_assert_float_eq(lag.worst_s, 0.06, 0.005);
    cr_assert_float_eq(lag.average_s, 0.06, 0.005);

    info.spyglass.two_hands.steady = *never_turning;
    lag = measure_swing(&info, (Swing){.angle_deg = 20, .seconds = 1, .hand_count = 2}, nullptr).lag;
    cr_assert_float_eq(lag.worst_s, 0.06, 0.005);
}

Test(steady, away_from_the_eye_the_aim_is_the_axis)
{
    RigInfo info = spyglass_info();
    User user = user_looking(&info, 2);
    user_carry(&user, (Pose){rotation_from_angles((Angles){0.3f, 0, 0}), BEFORE_CHEST.position}, 0.35f);
    assert_near(user.state.telescope.aim, pose_forward(user.state.telescope.eyepiece), 1e-6f);
}
