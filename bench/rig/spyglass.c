#include "bench/rig/spyglass.h"

#include "bench/trace/motion.h"

float spyglass_closed_length_m(const SpyglassInfo *info, float open_length_m)
{
    return fminf(info->closed_length_m, open_length_m / 2);
}

Spyglass spyglass_start(const SpyglassInfo *info, float open_length_m)
{
    Spyglass spyglass = {.info = *info, .open_length_m = open_length_m, .stowed = info->holster};
    spyglass.info.closed_length_m = spyglass_closed_length_m(info, open_length_m);
    spyglass.tube = (Tube){.eyepiece = info->holster, .length_m = spyglass.info.closed_length_m};
    return spyglass;
}

static int holder_count(const Spyglass *spyglass)
{
    return spyglass->holds[HAND_LEFT].holding + spyglass->holds[HAND_RIGHT].holding;
}

static const Handling *handling(const Spyglass *spyglass)
{
    return holder_count(spyglass) == 1 ? &spyglass->info.one_hand : &spyglass->info.two_hands;
}

static float hold_distance_m(const Spyglass *spyglass, const Grasp *hold)
{
    return tube_distance_m(&spyglass->tube, hold->body, hold->point_m);
}

static Pose grab_pose(const Spyglass *spyglass, const Grasp *hold)
{
    return (Pose){spyglass->tube.eyepiece.orientation, tube_point(&spyglass->tube, hold->body, hold->point_m)};
}

/* The nearest point in reach. A second hand prefers the body that is free, since two hands on one cannot open it. */
static Grasp find_grab(const Spyglass *spyglass, vec3s hand, const Grasp *other)
{
    const SpyglassInfo *info = &spyglass->info;
    Grasp best = {};
    float best_cost = INFINITY;
    for (int i = 0; i < 2 * GRAB_POINT_COUNT; i++) {
        TubeBody body = i < GRAB_POINT_COUNT ? TUBE_BACK : TUBE_FRONT;
        float point_m = (body == TUBE_BACK ? info->back_grabs_m : info->front_grabs_m)[i % GRAB_POINT_COUNT];
        float distance_m = glms_vec3_distance(hand, tube_point(&spyglass->tube, body, point_m));
        float cost = distance_m + (other->holding && other->body == body ? info->reach_m : 0);
        if (distance_m <= info->reach_m && cost < best_cost) {
            best = (Grasp){.holding = true, .body = body, .point_m = point_m};
            best_cost = cost;
        }
    }
    return best;
}

/* The tube goes through the fist whichever way round is nearer, and keeps its roll. */
static versors tube_in_fist(versors grip, versors tube)
{
    versors turned = glms_quat_mul(glms_quat_conjugate(grip), tube);
    bool same_way = turned.z * turned.z + turned.w * turned.w >= 0.5f;
    return glms_quat_normalize(same_way ? (versors){{0, 0, turned.z, turned.w}}
                                        : (versors){{turned.x, turned.y, 0, 0}});
}

static void decide_hold(Spyglass *spyglass, int side, const HandInput *hand, RigEvents *events)
{
    Grasp *hold = &spyglass->holds[side];
    if (hold->holding && hand->squeeze < spyglass->info.squeeze_to_keep) {
        hold->holding = false;
        events->released[side] = true;
    } else if (!hold->holding && hand->tracked && hand->squeeze >= spyglass->info.squeeze_to_take) {
        *hold = find_grab(spyglass, hand->grip.position, &spyglass->holds[HAND_COUNT - 1 - side]);
        hold->grip_from_tube = tube_in_fist(hand->grip.orientation, spyglass->tube.eyepiece.orientation);
        hold->goal = grab_pose(spyglass, hold);
        events->grabbed[side] |= hold->holding;
    }
}

static void decide_open(Spyglass *spyglass, RigEvents *events)
{
    float travel_m = spyglass->open_length_m - spyglass->info.closed_length_m;
    float past_half_m = spyglass->tube.length_m - (spyglass->open_length_m - travel_m / 2);
    float margin_m = fminf(spyglass->info.hysteresis_m, travel_m / 4);
    bool open = holder_count(spyglass) > 0 && past_half_m > (spyglass->open ? -margin_m : margin_m);
    events->opened |= open && !spyglass->open;
    events->shut |= !open && spyglass->open;
    spyglass->open = open;
}

/* Where the hands alone would put the eyepiece. Judged by where it is, the eye would never let it go. */
static vec3s free_eyepiece(const Spyglass *spyglass)
{
    const Grasp *left = &spyglass->holds[HAND_LEFT], *right = &spyglass->holds[HAND_RIGHT];
    bool both = left->holding && right->holding;
    bool left_is_rear = both ? hold_distance_m(spyglass, left) < hold_distance_m(spyglass, right) : left->holding;
    const Grasp *rear = left_is_rear ? left : right;
    Pose grab = {both ? spyglass->tube.eyepiece.orientation : rear->goal.orientation, rear->goal.position};
    return pose_point(grab, vec3_of(0, 0, hold_distance_m(spyglass, rear)));
}

static float eye_distance_m(const Spyglass *spyglass, Pose head, int eye)
{
    return glms_vec3_distance(free_eyepiece(spyglass), pose_point(head, spyglass->eye_offsets[eye]));
}

static void decide_eye(Spyglass *spyglass, Pose head)
{
    int other = EYE_COUNT - 1 - spyglass->eye;
    float margin_m = spyglass->info.eye_margin_m * spyglass->eye_pull;
    if (eye_distance_m(spyglass, head, other) + margin_m < eye_distance_m(spyglass, head, spyglass->eye))
        spyglass->eye = other;
}

void spyglass_decide(Spyglass *spyglass, const Input *input, RigEvents *events)
{
    bool was_held = holder_count(spyglass) > 0;
    for (int side = 0; side < HAND_COUNT; side++)
        decide_hold(spyglass, side, &input->hands[side], events);
    decide_open(spyglass, events);
    if (holder_count(spyglass) > 0)
        decide_eye(spyglass, input->head);
    else if (was_held)
        spyglass->stowed = pose_multiply(pose_inverse(body_under(input->head)), spyglass->tube.eyepiece);
}

static void return_to_holster(Spyglass *spyglass, Pose head, float step_s)
{
    const SpyglassInfo *info = &spyglass->info;
    /* Five time constants leave under a hundredth of the way. */
    float share = step_s / (step_s + info->return_s / 5);
    bool home = glms_vec3_distance(spyglass->stowed.position, info->holster.position) < 1e-5f &&
                fabsf(glms_quat_dot(spyglass->stowed.orientation, info->holster.orientation)) > 1 - 1e-6f;
    spyglass->stowed = home ? info->holster : pose_between(spyglass->stowed, info->holster, share);
    spyglass->tube = (Tube){.eyepiece = pose_multiply(body_under(head), spyglass->stowed),
                            .length_m = glm_lerp(spyglass->tube.length_m, info->closed_length_m, share)};
    spyglass->eye_pull = 0;
    spyglass->steady = steady_start(pose_forward(spyglass->tube.eyepiece), pose_forward(head));
}

static vec3s shortened(vec3s vector, float most)
{
    float length = glms_vec3_norm(vector);
    return length > most ? glms_vec3_scale(vector, most / length) : vector;
}

static void follow_hand(Spyglass *spyglass, TubeStep *step, Grasp *hold, Pose grip)
{
    const SpyglassInfo *info = &spyglass->info;
    float step_s = (float)step->step_s;
    Pose before = hold->goal;
    vec3s move = glms_vec3_sub(grip.position, before.position);
    vec3s turn = turn_between(before.orientation, glms_quat_mul(grip.orientation, hold->grip_from_tube));
    hold->goal.position = glms_vec3_add(before.position, shortened(move, info->hand_speed_m_s * step_s));
    hold->goal.orientation =
        orientation_turned(before.orientation, shortened(turn, glm_rad(info->hand_turn_deg_s) * step_s));

    tube_pull(step, hold->body, hold->point_m, before.position, hold->goal.position, info->hand_hz);
    tube_turn(step, before.orientation, hold->goal.orientation, info->hand_hz, handling(spyglass)->wrist_lever_m);
}

static float moved_toward(float value, float goal, float most)
{
    return value + glm_clamp(goal - value, -most, most);
}

/* 0 from `capture` outward, and 1 from `lock` inward. */
static float nearness(float value, float capture, float lock)
{
    return glm_clamp_zo((capture - value) / fmaxf(capture - lock, 1e-6f));
}

static float wanted_pull(const Spyglass *spyglass, Pose head)
{
    const SpyglassInfo *info = &spyglass->info;
    float near = nearness(eye_distance_m(spyglass, head, spyglass->eye), info->eye_capture_m, info->eye_lock_m);
    if (!info->stabilise || !spyglass->open || near == 0)
        return 0;
    double cosine = glm_clamp(glms_vec3_dot(pose_forward(head), pose_forward(spyglass->tube.eyepiece)), -1, 1);
    return near * nearness(glm_deg((float)acos(cosine)), info->eye_capture_deg, info->eye_lock_deg);
}

/* A ball joint: the eye places the eyepiece, and the hands still aim the tube. */
static void follow_eye(Spyglass *spyglass, TubeStep *step, Pose head)
{
    const SpyglassInfo *info = &spyglass->info;
    float ease = (float)step->step_s / info->eye_ease_s;
    spyglass->eye_share = moved_toward(spyglass->eye_share, (float)spyglass->eye, spyglass->eye_pull > 0 ? ease : 1);
    vec3s eye = glms_vec3_lerp(spyglass->eye_offsets[EYE_LEFT], spyglass->eye_offsets[EYE_RIGHT],
                               glm_smooth(spyglass->eye_share));
    vec3s before = spyglass->eye_goal;
    spyglass->eye_goal =
        glms_vec3_add(pose_point(head, eye), glms_vec3_scale(spyglass->steady.aim, info->eye_relief_m));

    /* A head that jumps, as when a user recentres, must not drag the tube after it. */
    bool jumped = glms_vec3_distance(before, spyglass->eye_goal) > info->head_jump_m;
    spyglass->eye_pull = jumped ? 0 : moved_toward(spyglass->eye_pull, wanted_pull(spyglass, head), ease);

    /* Against a hand's spring, this stiffness draws the eyepiece `share` of the way to its goal. */
    float share = glm_smooth(spyglass->eye_pull);
    float stiffness = share / (1 - share + 1 / info->eye_lock_stiffness);
    if (stiffness > 0)
        tube_pull(step, TUBE_BACK, 0, before, spyglass->eye_goal, info->hand_hz * sqrtf(stiffness));
}

/* The turn about the eye that best fits how the hands have moved, each weighted as its springs are. */
static vec3s hands_move(const Spyglass *spyglass, const Pose goals_before[HAND_COUNT])
{
    float wrist = glm_pow2(handling(spyglass)->wrist_lever_m), weight = 0;
    vec3s sum = {};
    for (int side = 0; side < HAND_COUNT; side++) {
        const Grasp *hold = &spyglass->holds[side];
        if (!hold->holding)
            continue;
        float arm_m = spyglass->info.eye_relief_m + hold_distance_m(spyglass, hold);
        sum = glms_vec3_muladds(glms_vec3_sub(hold->goal.position, goals_before[side].position), arm_m, sum);
        sum = glms_vec3_muladds(glms_vec3_sub(pose_forward(hold->goal), pose_forward(goals_before[side])), wrist, sum);
        weight += arm_m * arm_m + wrist;
    }
    vec3s axis = pose_forward(spyglass->tube.eyepiece);
    return glms_vec3_divs(glms_vec3_muladds(axis, -glms_vec3_dot(sum, axis), sum), weight);
}

void spyglass_move(Spyglass *spyglass, const Input *input, float step_s)
{
    const SpyglassInfo *info = &spyglass->info;
    if (holder_count(spyglass) == 0) {
        return_to_holster(spyglass, input->head, step_s);
        return;
    }
    Pose goals_before[HAND_COUNT] = {spyglass->holds[HAND_LEFT].goal, spyglass->holds[HAND_RIGHT].goal};
    TubeStep step = tube_begin(&spyglass->tube, spyglass->info.mass, step_s);
    for (int side = 0; side < HAND_COUNT; side++)
        if (spyglass->holds[side].holding)
            follow_hand(spyglass, &step, &spyglass->holds[side], input->hands[side].grip);
    follow_eye(spyglass, &step, input->head);
    tube_slide(&step, spyglass->open ? spyglass->open_length_m : info->closed_length_m, info->snap_hz);
    tube_finish(&step, info->closed_length_m, spyglass->open_length_m);
    /* The glide between the eyes swings the tube with no move of the hands, and damping would leave the aim behind. */
    bool gliding = spyglass->eye_share != (float)spyglass->eye;
    SteadyInput aiming = {pose_forward(spyglass->tube.eyepiece), pose_forward(input->head),
                          hands_move(spyglass, goals_before), gliding};
    steady_move(&spyglass->steady, &handling(spyglass)->steady, aiming, spyglass->eye_pull, step_s);
}

void spyglass_show(const Spyglass *spyglass, FrameState *state)
{
    state->telescope = (TelescopeState){.eyepiece = spyglass->tube.eyepiece,
                                        .aim = spyglass->steady.aim,
                                        .length_m = spyglass->tube.length_m,
                                        .zoom = 1,
                                        .open = spyglass->open};
    for (int side = 0; side < HAND_COUNT; side++) {
        const Grasp *hold = &spyglass->holds[side];
        Pose tube_from_grip = {.orientation = glms_quat_conjugate(hold->grip_from_tube)};
        if (hold->holding)
            state->anchors[ANCHOR_LEFT_HAND + side] = pose_multiply(grab_pose(spyglass, hold), tube_from_grip);
    }
}
