#include "bench/window/puppet.h"

#include "bench/trace/motion.h"

static const float PITCH_LIMIT_DEG = 89;
static const float RAISE_TIME_CONSTANT_S = 0.07f;
static const ScriptStep IDLE = {ACTION_WAIT, 0.05f};

static int mounted_side(const RigInfo *rig)
{
    bool on_hand = rig->mount.mounted && (rig->mount.to == ANCHOR_LEFT_HAND || rig->mount.to == ANCHOR_RIGHT_HAND);
    return on_hand ? (int)rig->mount.to - ANCHOR_LEFT_HAND : -1;
}

/* Where a hand must be to bring the telescope that is mounted on it to the right eye, or away from it. */
static Pose mounted_grip(const Puppet *puppet)
{
    const RigInfo *rig = puppet->rig;
    Eye eyes[EYE_COUNT];
    headset_eyes(puppet->headset, POSE_IDENTITY, eyes);
    Pose eyepiece = eyes[EYE_RIGHT].pose;
    eyepiece.position.z -= rig->spyglass.eye_relief_m;
    if (puppet->wanted == CARRY_HELD_OUT)
        eyepiece = puppet->script.held_out;
    if (puppet->wanted == CARRY_AWAY)
        eyepiece.position = vec3_of(mounted_side(rig) == HAND_LEFT ? -0.14f : 0.14f, -0.1f, -0.28f);
    return pose_multiply(eyepiece, pose_inverse(rig->mount.anchor_from_eyepiece));
}

void puppet_start(Puppet *puppet, Replay scene)
{
    *puppet = (Puppet){.rig = scene.rig, .headset = scene.headset, .step = IDLE, .script = scene.staging->script};
    puppet->script.steps = &puppet->step;
    puppet->script.step_count = 1;
    puppet->player = script_start(&puppet->script, scene.rig, scene.headset);
    puppet->head_from_grip = mounted_grip(puppet);
    puppet_return(puppet, scene.staging);

    Input first = trace_at(scene.trace, 0);
    for (int side = 0; side < HAND_COUNT; side++) {
        puppet->first_hands[side] = first.hands[side];
        puppet->first_hands[side].grip = pose_multiply(pose_inverse(first.head), first.hands[side].grip);
    }
}

void puppet_return(Puppet *puppet, const Staging *staging)
{
    puppet->position = staging_start(staging).position;
    puppet->yaw_deg = staging->has_start ? staging->start_yaw_deg : 0;
    puppet->pitch_deg = 0;
}

void puppet_look(Puppet *puppet, float yaw_deg, float pitch_deg)
{
    puppet->yaw_deg = remainderf(puppet->yaw_deg + yaw_deg, 360);
    puppet->pitch_deg = glm_clamp(puppet->pitch_deg + pitch_deg, -PITCH_LIMIT_DEG, PITCH_LIMIT_DEG);
}

static ScriptStep next_step(Stance stance, Carry wanted)
{
    if (stance.place == PLACE_HOLSTER)
        return wanted == CARRY_AWAY ? IDLE : (ScriptStep){ACTION_TAKE, 0.8f};
    if (wanted == CARRY_AWAY)
        return stance.place != PLACE_LOWERED ? (ScriptStep){ACTION_LOWER, 0.4f}
               : stance.open                 ? (ScriptStep){ACTION_SHUT, 0.3f}
                                             : (ScriptStep){ACTION_STOW, 0.8f};
    if (!stance.open)
        return (ScriptStep){ACTION_OPEN, 0.3f};
    if (wanted == CARRY_AT_EYE)
        return stance.place == PLACE_RIGHT_EYE ? IDLE : (ScriptStep){ACTION_RAISE_RIGHT, 0.5f};
    return stance.place == PLACE_HELD_OUT ? IDLE : (ScriptStep){ACTION_HOLD_OUT, 0.5f};
}

static void handle_spyglass(Puppet *puppet, Input *input)
{
    int64_t index = puppet->player.index;
    script_play(&puppet->player, input);
    if (puppet->player.index == index)
        return;
    puppet->step = next_step(puppet->player.from, puppet->wanted);
    script_play(&puppet->player, input);
}

static void carry_hands(const Puppet *puppet, Input *input, Pose carrier)
{
    for (int side = 0; side < HAND_COUNT; side++) {
        input->hands[side] = puppet->first_hands[side];
        input->hands[side].grip = pose_multiply(carrier, puppet->first_hands[side].grip);
    }
}

static void handle_mount(Puppet *puppet, Input *input, float step_s)
{
    puppet->head_from_grip =
        pose_between(puppet->head_from_grip, mounted_grip(puppet), step_s / (step_s + RAISE_TIME_CONSTANT_S));
    int side = mounted_side(puppet->rig);
    Pose grip = pose_multiply(input->head, puppet->head_from_grip);
    if (puppet->first_hands[side].tracked)
        carry_hands(puppet, input, pose_multiply(grip, pose_inverse(puppet->first_hands[side].grip)));
    input->hands[side] = (HandInput){.grip = grip, .tracked = true};
}

Input puppet_step(Puppet *puppet, vec3s velocity, double step_s)
{
    Pose body = {rotation_from_angles((Angles){puppet->yaw_deg, 0, 0}), puppet->position};
    puppet->position = pose_point(body, glms_vec3_scale(velocity, (float)step_s));
    puppet->time_s += step_s;
    Input input = {.time_s = puppet->time_s,
                   .head = {rotation_from_angles((Angles){puppet->yaw_deg, puppet->pitch_deg, 0}), puppet->position},
                   .head_tracked = true};
    if (puppet->rig->has_telescope && !puppet->rig->mount.mounted)
        handle_spyglass(puppet, &input);
    else if (puppet->rig->has_telescope && mounted_side(puppet->rig) >= 0)
        handle_mount(puppet, &input, (float)step_s);
    else
        carry_hands(puppet, &input, input.head);
    return input;
}
