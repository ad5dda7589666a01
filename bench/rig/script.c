#include "bench/rig/script.h"

#include "bench/trace/motion.h"

const char *const ACTION_NAMES[ACTION_COUNT + 1] = {
    "wait", "take", "open", "raise_left", "raise_right", "scan", "change_eyes", "hold_out", "lower", "shut", "stow"};

static const float USUAL_SECONDS[ACTION_COUNT] = {[ACTION_WAIT] = 0.5f,
                                                  [ACTION_TAKE] = 1,
                                                  [ACTION_OPEN] = 0.5f,
                                                  [ACTION_RAISE_LEFT] = 0.8f,
                                                  [ACTION_RAISE_RIGHT] = 0.8f,
                                                  [ACTION_SCAN] = 3,
                                                  [ACTION_CHANGE_EYES] = 0.6f,
                                                  [ACTION_HOLD_OUT] = 2,
                                                  [ACTION_LOWER] = 0.8f,
                                                  [ACTION_SHUT] = 0.5f,
                                                  [ACTION_STOW] = 1};

/* The front hand pulls a little past the stop, so that the tube is surely at its full length. */
static const float OVERPULL_M = 0.01f;

const Script SCRIPT_DEFAULT = {
    .scan_deg = 10,
    /* Before the chest, pointing 45 degrees to the left. */
    .lowered = {{{0, 0.38268343f, 0, 0.92387953f}}, {{0.12f, -0.24f, -0.3f}}},
    .held_out = {{{0, 0, 0, 1}}, {{0, -0.02f, -0.35f}}},
};

static double step_length_s(ScriptStep step)
{
    return step.seconds > 0 ? step.seconds : USUAL_SECONDS[step.action];
}

double script_length_s(const Script *script)
{
    double length_s = 0;
    for (size_t i = 0; i < script->step_count; i++)
        length_s += step_length_s(script->steps[i]);
    return length_s;
}

static Stance stance_after(Stance stance, Action action)
{
    switch (action) {
    case ACTION_TAKE:
    case ACTION_LOWER:
        return (Stance){PLACE_LOWERED, stance.open};
    case ACTION_OPEN:
    case ACTION_SHUT:
        return (Stance){stance.place, action == ACTION_OPEN};
    case ACTION_RAISE_LEFT:
        return (Stance){PLACE_LEFT_EYE, stance.open};
    case ACTION_RAISE_RIGHT:
        return (Stance){PLACE_RIGHT_EYE, stance.open};
    case ACTION_CHANGE_EYES:
        return (Stance){stance.place == PLACE_RIGHT_EYE ? PLACE_LEFT_EYE : PLACE_RIGHT_EYE, stance.open};
    case ACTION_HOLD_OUT:
        return (Stance){PLACE_HELD_OUT, stance.open};
    case ACTION_STOW:
        return (Stance){PLACE_HOLSTER, false};
    default:
        return stance;
    }
}

static bool needs_spyglass(Action action)
{
    return action != ACTION_WAIT && action != ACTION_TAKE;
}

int script_find_fault(const Script *script)
{
    Stance stance = {script->step_count > 0 && needs_spyglass(script->steps[0].action) ? PLACE_LOWERED : PLACE_HOLSTER,
                     false};
    for (size_t i = 0; i < 2 * script->step_count; i++) {
        Action action = script->steps[i % script->step_count].action;
        if (stance.place == PLACE_HOLSTER && needs_spyglass(action))
            return (int)(i % script->step_count);
        stance = stance_after(stance, action);
    }
    return -1;
}

static void add_lead_in(ScriptPlayer *player, Action action)
{
    player->lead_in[player->lead_in_count++] = (ScriptStep){action, 0};
    player->began_s -= USUAL_SECONDS[action];
    player->index--;
}

ScriptPlayer script_start(const Script *script, const RigInfo *rig, const Headset *headset)
{
    ScriptPlayer player = {.script = script, .rig = rig, .headset = headset};
    Action first = script->steps[0].action;
    if (!needs_spyglass(first))
        return player;

    add_lead_in(&player, ACTION_TAKE);
    if (first != ACTION_OPEN)
        add_lead_in(&player, ACTION_OPEN);
    if (first == ACTION_SCAN || first == ACTION_CHANGE_EYES)
        add_lead_in(&player, ACTION_RAISE_RIGHT);
    else if (first == ACTION_RAISE_LEFT || first == ACTION_RAISE_RIGHT || first == ACTION_HOLD_OUT)
        add_lead_in(&player, first);
    add_lead_in(&player, ACTION_WAIT);
    return player;
}

static ScriptStep current_step(const ScriptPlayer *player)
{
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): the index starts at minus lead_in_count
    return player->index < 0 ? player->lead_in[player->lead_in_count + player->index]
                             : player->script->steps[(size_t)player->index % player->script->step_count];
}

/* Where the eyepiece is. A scan swings the tube about the eye, so that the eye stays on its axis. */
static Pose place_pose(const ScriptPlayer *player, Place place, Pose head, Pose body, float scan_deg)
{
    Pose swing = {.orientation = rotation_from_angles((Angles){scan_deg, 0, 0})};
    if (place == PLACE_HOLSTER)
        return pose_multiply(body, player->rig->spyglass.holster);
    if (place == PLACE_LOWERED)
        return pose_multiply(pose_multiply(body, player->script->lowered), swing);
    if (place == PLACE_HELD_OUT)
        return pose_multiply(pose_multiply(head, player->script->held_out), swing);

    Eye eyes[EYE_COUNT];
    headset_eyes(player->headset, head, eyes);
    Pose eye = pose_multiply(eyes[place == PLACE_LEFT_EYE ? EYE_LEFT : EYE_RIGHT].pose, swing);
    return (Pose){eye.orientation, pose_point(eye, vec3_of(0, 0, -player->rig->spyglass.eye_relief_m))};
}

/* The thumb is toward the eyepiece, and the wrist is below and a little to its own side. */
static Pose grip_on_tube(const ScriptPlayer *player, Pose eyepiece, float openness, int side)
{
    static const versors TUBE_FROM_GRIP[HAND_COUNT] = {{{0.9659258f, -0.258819f, 0, 0}},
                                                       {{0.9659258f, 0.258819f, 0, 0}}};
    const SpyglassInfo *info = &player->rig->spyglass;
    float open_m = player->rig->telescope_length_m;
    float length_m = glm_lerp(spyglass_closed_length_m(info, open_m), open_m + OVERPULL_M, openness);
    float distance_m = side == HAND_RIGHT ? info->back_grabs_m[0] : length_m - info->front_grabs_m[0];
    return pose_multiply(eyepiece, (Pose){TUBE_FROM_GRIP[side], vec3_of(0, 0, -distance_m)});
}

/* How far each part of a step has come, from 0 to 1. */
typedef struct {
    float travel;            /* of the tube between two places */
    float reach[HAND_COUNT]; /* of each hand from rest to the tube; it squeezes once it is there */
} Progress;

static Progress step_progress(Stance from, Stance to, float share)
{
    bool taking = from.place == PLACE_HOLSTER, stowing = to.place == PLACE_HOLSTER;
    if (taking == stowing)
        return (Progress){glm_smooth(share), {!taking, !taking}};

    /* The right hand fetches it, and then the left joins. Stowing is the same, backwards. */
    float fetched = taking ? share : 1 - share;
    float travel = glm_smoothstep(0.5f, 0.9f, fetched);
    return (Progress){taking ? travel : 1 - travel,
                      {glm_smoothstep(0.5f, 0.95f, fetched), glm_smoothstep(0, 0.4f, fetched)}};
}

void script_play(ScriptPlayer *player, Input *input)
{
    while (input->time_s >= player->began_s + step_length_s(current_step(player))) {
        player->began_s += step_length_s(current_step(player));
        player->from = stance_after(player->from, current_step(player).action);
        player->index++;
    }
    ScriptStep step = current_step(player);
    Stance from = player->from, to = stance_after(from, step.action);
    double moving_s = step_length_s(step);
    if (step.action == ACTION_HOLD_OUT)
        moving_s = fmin(moving_s, USUAL_SECONDS[ACTION_LOWER]);
    float share = glm_clamp_zo((float)((input->time_s - player->began_s) / moving_s));
    Progress progress = step_progress(from, to, share);

    Pose body = body_under(input->head);
    float scan = step.action == ACTION_SCAN ? (float)sin(2 * M_PI * glm_smooth(share)) : 0;
    Pose eyepiece = place_pose(player, from.place, input->head, body, scan * player->script->scan_deg);
    if (to.place != from.place)
        eyepiece = pose_between(eyepiece, place_pose(player, to.place, input->head, body, 0), progress.travel);
    float openness = glm_lerp(from.open, to.open, progress.travel);

    for (int side = 0; side < HAND_COUNT; side++) {
        bool there = progress.reach[side] >= 1;
        Pose grip = grip_on_tube(player, eyepiece, openness, side);
        if (!there)
            grip = pose_between(rig_resting_hand(player->rig, body, side), grip, progress.reach[side]);
        input->hands[side] = (HandInput){.grip = grip, .squeeze = there, .tracked = true};
    }
}
