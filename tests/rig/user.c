#include "tests/rig/user.h"

#include "bench/trace/motion.h"

const Headset TEST_HEADSET = {
    .width = 100, .height = 100, .view_count = 2, .fov = {1.38f, 0.84f, 0.97f, 1.43f}, .ipd_m = 0.064f, .hz = 72};

RigInfo spyglass_info(void)
{
    RigInfo info = RIG_INFO_DEFAULT;
    info.has_telescope = true;
    return info;
}

User user_start(const RigInfo *info)
{
    User user = {.rig = rig_start(info), .input = {.head = POSE_IDENTITY, .head_tracked = true}};
    user_frame(&user, 0);
    return user;
}

void user_frame(User *user, double frame_s)
{
    user->input.time_s += frame_s;
    Eye eyes[EYE_COUNT];
    headset_eyes(&TEST_HEADSET, user->input.head, eyes);
    RigEvents events = rig_advance(&user->rig, &user->input, eyes, &user->state);
    user->grabs += events.grabbed[HAND_LEFT] + events.grabbed[HAND_RIGHT];
    user->releases += events.released[HAND_LEFT] + events.released[HAND_RIGHT];
    user->openings += events.opened;
    user->shuttings += events.shut;
}

void user_wait(User *user, double seconds)
{
    for (long frame = 0; frame < lround(seconds * TEST_HEADSET.hz); frame++)
        user_frame(user, 1.0 / TEST_HEADSET.hz);
}

void user_place(User *user, Pose eyepiece, float length_m)
{
    for (int side = 0; side < HAND_COUNT; side++) {
        Pose tube_from_grip = {{{1, 0, 0, 0}}, vec3_of(0, 0, side == HAND_RIGHT ? -0.045f : -length_m)};
        user->input.hands[side].grip = pose_multiply(eyepiece, tube_from_grip);
        user->input.hands[side].tracked = true;
    }
}

void user_carry(User *user, Pose eyepiece, float length_m)
{
    enum { FRAMES = 36 };
    Input from = user->input;
    user_place(user, eyepiece, length_m);
    Input to = user->input;
    for (int frame = 1; frame <= FRAMES; frame++) {
        for (int side = 0; side < HAND_COUNT; side++)
            user->input.hands[side].grip =
                pose_between(from.hands[side].grip, to.hands[side].grip, glm_smooth((float)frame / FRAMES));
        user_frame(user, 1.0 / TEST_HEADSET.hz);
    }
    user_wait(user, 0.5);
}

User user_holding(const RigInfo *info)
{
    User user = user_start(info);
    user_place(&user, info->spyglass.holster, 0.1f);
    user.input.hands[HAND_LEFT].squeeze = user.input.hands[HAND_RIGHT].squeeze = 1;
    user_wait(&user, 0.1);
    user_carry(&user, BEFORE_CHEST, 0.1f);
    return user;
}

Pose at_right_eye(float yaw_deg)
{
    Pose eye = {rotation_from_angles((Angles){yaw_deg, 0, 0}), vec3_of(0.032f, 0, 0)};
    return (Pose){eye.orientation, pose_point(eye, vec3_of(0, 0, -0.05f))};
}

User user_looking(const RigInfo *info, int hand_count)
{
    User user = user_holding(info);
    user_carry(&user, BEFORE_CHEST, 0.35f);
    user.input.hands[HAND_LEFT].squeeze = hand_count == 2;
    user_carry(&user, at_right_eye(0), 0.35f);
    return user;
}
