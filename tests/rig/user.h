/* A user for tests, who drives a live rig at 72 Hz. */
#pragma once

#include "bench/rig/headset.h"
#include "bench/rig/rig.h"

extern const Headset TEST_HEADSET;

typedef struct {
    Rig rig;
    Input input;
    FrameState state;
    int grabs, releases, openings, shuttings;
} User;

RigInfo spyglass_info(void);

/* The head is at the origin, and the hands are open. */
User user_start(const RigInfo *info);

void user_frame(User *user, double frame_s);
void user_wait(User *user, double seconds);

/* Puts the right hand on the back of a tube that has this eyepiece, and the left `length_m` along it, at once. */
void user_place(User *user, Pose eyepiece, float length_m);

/* The same, over half a second, and then waits as long. */
void user_carry(User *user, Pose eyepiece, float length_m);

/* Where a lowered spyglass is. */
#define BEFORE_CHEST ((Pose){{{0, 0, 0, 1}}, {{0, -0.3f, -0.3f}}})

/* Has taken it, still shut, in both hands, and holds it before the chest. */
User user_holding(const RigInfo *info);

/* Has it open at the right eye, in the right hand or in both. */
User user_looking(const RigInfo *info, int hand_count);

/* The eyepiece of a tube that is swung to the left about the right eye. */
Pose at_right_eye(float yaw_deg);
