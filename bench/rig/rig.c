#include "bench/rig/rig.h"

#include "bench/trace/motion.h"

/* Results are sorted by one distance whatever a scene's constants, so that they can be compared. */
static const float AT_EYE_M = 0.13f;

/* Shared by both ways of holding it, which differ in what counts as a turn. */
#define STEADY_COMMON                                                                                     \
    .tremor_s = 2, .turn_s = 0.02f, .turn_share = 0.93f, .turn_deg = 4, .sure_s = 0.22f, .judge_s = 0.4f, \
    .recent_s = 0.12f, .shake_deg_s2 = 2550, .brake_deg_s2 = 50, .head_shake = 0.5f, .shake_s = 0.0135f,  \
    .memory_s = 0.06f, .calm_share = 0.012f

const RigInfo RIG_INFO_DEFAULT = {
    .telescope_length_m = 0.35f,
    .mount = {.to = ANCHOR_HEAD, .anchor_from_eyepiece.orientation = {{0, 0, 0, 1}}},
    /* Pitched up by 60 degrees, as a relaxed hand holds a controller. */
    .resting_hand = {{{0.5f, 0, 0, 0.8660254f}}, {{0.2f, -0.3f, -0.38f}}},
    .spyglass =
        {
            .step_hz = 240,
            .closed_length_m = 0.10f,
            .hysteresis_m = 0.01f,
            .snap_hz = 12,
            .mass = {.centre_m = 0.05f, .gyration_radius_m = 0.03f},
            .back_grabs_m = {0.045f, 0.03f, 0.015f},
            .front_grabs_m = {0, 0.02f, 0.04f},
            .reach_m = 0.12f,
            .squeeze_to_take = 0.6f,
            .squeeze_to_keep = 0.4f,
            .hand_hz = 20,
            .one_hand = {0.25f, {STEADY_COMMON, .sure_deg_s = 5.1f, .turn_deg_s = 18, .head_deg_s = 10.8f}},
            .two_hands = {0.03f, {STEADY_COMMON, .sure_deg_s = 2, .turn_deg_s = 6, .head_deg_s = 200}},
            .hand_speed_m_s = 5,
            .hand_turn_deg_s = 1200,
            /* At the right of the belt, pointing down. */
            .holster = {{{-0.70710678f, 0, 0, 0.70710678f}}, {{0.2f, -0.55f, -0.1f}}},
            .return_s = 0.4f,
            .eye_capture_m = 0.13f,
            .eye_lock_m = 0.08f,
            .eye_capture_deg = 70,
            .eye_lock_deg = 45,
            .eye_relief_m = 0.05f,
            .eye_margin_m = 0.008f,
            .eye_ease_s = 0.15f,
            .eye_lock_stiffness = 1e4f,
            .head_jump_m = 0.1f,
            .stabilise = true,
        },
};

Rig rig_start(const RigInfo *info)
{
    return (Rig){.info = *info, .spyglass = spyglass_start(&info->spyglass, info->telescope_length_m)};
}

Pose rig_resting_hand(const RigInfo *info, Pose body, int side)
{
    Pose grip = info->resting_hand;
    if (side == HAND_LEFT) {
        grip.position.x *= -1;
        grip.orientation.y *= -1;
        grip.orientation.z *= -1;
    }
    return pose_multiply(body, grip);
}

/* Rounded to a tenth of a millimetre, so that they do not carry the rounding of each frame's head pose. */
static void measure_eyes(Spyglass *spyglass, Pose head, const Eye eyes[EYE_COUNT])
{
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        vec3s offset = pose_direction(pose_inverse(head), glms_vec3_sub(eyes[eye].pose.position, head.position));
        for (int axis = 0; axis < 3; axis++)
            spyglass->eye_offsets[eye].raw[axis] = roundf(offset.raw[axis] * 1e4f) / 1e4f;
    }
}

static RigEvents run_spyglass(Rig *rig, InputSource *source, void *context, const Input *now, FrameState *state)
{
    RigEvents events = {};
    double step_hz = rig->info.spyglass.step_hz;
    for (; (double)rig->next_step / step_hz <= now->time_s; rig->next_step++) {
        Input input = source(context, (double)rig->next_step / step_hz);
        spyglass_move(&rig->spyglass, &input, (float)(1 / step_hz));
        spyglass_decide(&rig->spyglass, &input, &events);
    }

    /* A frame falls between steps. A copy goes the rest of the way, so that frame times leave no mark on the solver. */
    Spyglass shown = rig->spyglass;
    double rest_s = now->time_s - (double)(rig->next_step - 1) / step_hz;
    if (rest_s > 1e-6)
        spyglass_move(&shown, now, (float)rest_s);
    spyglass_show(&shown, state);
    return events;
}

RigEvents rig_run(Rig *rig, InputSource *source, void *context, const Input *now, const Eye eyes[EYE_COUNT],
                  FrameState *state)
{
    const RigInfo *info = &rig->info;
    Pose body = body_under(now->head);
    *state = (FrameState){.time_s = now->time_s,
                          .eyes = {eyes[EYE_LEFT], eyes[EYE_RIGHT]},
                          .anchors = {[ANCHOR_WORLD] = POSE_IDENTITY, [ANCHOR_HEAD] = now->head, [ANCHOR_BODY] = body}};
    for (int side = 0; side < HAND_COUNT; side++)
        state->anchors[ANCHOR_LEFT_HAND + side] =
            hand_has_pose(&now->hands[side]) ? now->hands[side].grip : rig_resting_hand(info, body, side);

    if (info->has_telescope && !info->mount.mounted) {
        measure_eyes(&rig->spyglass, now->head, eyes);
        return run_spyglass(rig, source, context, now, state);
    }
    Pose eyepiece = info->has_telescope
                        ? pose_multiply(state->anchors[info->mount.to], info->mount.anchor_from_eyepiece)
                        : POSE_IDENTITY;
    state->telescope = (TelescopeState){.eyepiece = eyepiece,
                                        .aim = pose_forward(eyepiece),
                                        .length_m = info->telescope_length_m,
                                        .zoom = 1,
                                        .open = info->has_telescope};
    return (RigEvents){};
}

static Input between_frames(void *context, double time_s)
{
    const Input *frames = context;
    return input_between(&frames[0], &frames[1], time_s, true);
}

RigEvents rig_advance(Rig *rig, const Input *input, const Eye eyes[EYE_COUNT], FrameState *state)
{
    Input frames[2] = {rig->inputs.last};
    frames[1] = input_stream_add(&rig->inputs, input);
    return rig_run(rig, between_frames, frames, &frames[1], eyes, state);
}

TelescopeUse telescope_use(const FrameState *state)
{
    if (!state->telescope.open)
        return TELESCOPE_SHUT;
    for (int eye = 0; eye < EYE_COUNT; eye++)
        if (glms_vec3_distance(state->eyes[eye].pose.position, state->telescope.eyepiece.position) <= AT_EYE_M)
            return TELESCOPE_AT_EYE;
    return TELESCOPE_IN_HAND;
}

const char *telescope_use_name(TelescopeUse use)
{
    static const char *const names[TELESCOPE_USE_COUNT] = {"shut", "in_hand", "at_eye"};
    return names[use];
}
