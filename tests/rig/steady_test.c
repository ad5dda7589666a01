#include "tests/rig/checks.h"
#include "tests/rig/steadiness.h"
#include "tests/rig/user.h"
#include "tests/support/scratch.h"

static Tremor tremors[TREMOR_LIMIT];

static void assert_a_tenth(size_t count, int hand_count)
{
    RigInfo on = spyglass_info(), off = on;
    off.spyglass.stabilise = false;
    Jitter steadied = measure_jitter(&on, tremors, count, hand_count, NULL);
    Jitter raw = measure_jitter(&off, tremors, count, hand_count, NULL);
    cr_assert_gt(raw.picture_deg, 0.01);
    cr_assert_leq(steadied.picture_deg, raw.picture_deg / 10, "%g of %g", steadied.picture_deg, raw.picture_deg);
    cr_assert_leq(steadied.rim_deg, raw.rim_deg / 10, "%g of %g", steadied.rim_deg, raw.rim_deg);
}

Test(steady, real_tremor_is_cut_to_a_tenth)
{
    size_t count = tremors_in(sample_path("poses/iwer_quest3_head_controllers.csv"), tremors);
    cr_assert_gt(count, 0);
    assert_a_tenth(count, 1);
    assert_a_tenth(count, 2);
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

static void assert_prompt(int least_deg, int hand_count, bool with_head)
{
    RigInfo info = spyglass_info();
    for (int turn_deg = least_deg; turn_deg <= 40; turn_deg *= 2) {
        TurnSample samples[TURN_FRAMES];
        double lag_s = measure_lag_s(&info, turn_deg, hand_count, with_head, samples);
        cr_assert(lag_s > 0 && lag_s < 0.05, "%d degrees, %d hands: %g s", turn_deg, hand_count, lag_s);
        cr_assert_float_eq(samples[TURN_FRAMES - 1].aim_deg, turn_deg, 0.05);
    }
}

Test(steady, a_turn_lags_by_under_50_ms)
{
    assert_prompt(5, 2, true);
    assert_prompt(5, 2, false);
    assert_prompt(5, 1, true);
    assert_prompt(20, 1, false);
}

Test(steady, the_measure_of_lag_finds_a_known_time_constant)
{
    RigInfo info = spyglass_info();
    info.spyglass.two_hands.steady.tremor_s = info.spyglass.two_hands.steady.turn_s = 0.06f;
    cr_assert_float_eq(measure_lag_s(&info, 20, 2, false, NULL), 0.06, 0.005);
}

Test(steady, away_from_the_eye_the_aim_is_the_axis)
{
    RigInfo info = spyglass_info();
    User user = user_looking(&info, 2);
    user_carry(&user, (Pose){orientation_of(0.3f, 0, 0), BEFORE_CHEST.position}, 0.35f);
    assert_near(user.state.telescope.aim, pose_forward(user.state.telescope.eyepiece), 1e-6f);
}
