#include "bench/rig/steady.h"

Steady steady_start(vec3s raw, vec3s gaze)
{
    return (Steady){.aim = raw, .last_raw = raw, .last_gaze = gaze};
}

static void average(vec3s *mean, vec3s value, float step_s, float over_s)
{
    *mean = glms_vec3_lerp(*mean, value, step_s / (step_s + over_s));
}

/* Acceleration against the `course` is braking. */
static void track_shake(Shake *shake, const SteadyInfo *info, vec3s velocity, vec3s course, float step_s)
{
    average(&shake->velocity, velocity, step_s, info->shake_s);
    average(&shake->before, shake->velocity, step_s, info->shake_s);
    vec3s acceleration = glms_vec3_divs(glms_vec3_sub(shake->velocity, shake->before), info->shake_s);
    float braking = -glms_vec3_dot(acceleration, course) / fmaxf(glms_vec3_norm(course), 1e-6f);
    float level =
        fmaxf(glms_vec3_norm(acceleration) / glm_rad(info->shake_deg_s2), braking / glm_rad(info->brake_deg_s2));
    shake->level = fmaxf(level, shake->level * info->memory_s / (step_s + info->memory_s));
}

static void track_velocities(Steady *steady, const SteadyInfo *info, SteadyInput input, float step_s)
{
    vec3s velocity = glms_vec3_divs(glms_vec3_sub(input.raw, steady->last_raw), step_s);
    vec3s gaze_velocity = glms_vec3_divs(glms_vec3_sub(input.gaze, steady->last_gaze), step_s);
    vec3s hands_velocity = glms_vec3_divs(input.hands_move, step_s);
    average(&steady->velocity, velocity, step_s, info->judge_s);
    average(&steady->hands_velocity, hands_velocity, step_s, info->judge_s);
    average(&steady->recent_hands_velocity, hands_velocity, step_s, info->recent_s);
    average(&steady->recent_velocity, velocity, step_s, info->recent_s);
    average(&steady->gaze_velocity, gaze_velocity, step_s, info->recent_s);
    /* A turn that has been followed for a while may slow down without being taken for a sway. */
    bool may_brake = steady->followed_s > info->sure_s;
    track_shake(&steady->shake, info, velocity, may_brake ? glms_vec3_zero() : steady->velocity, step_s);
    track_shake(&steady->gaze_shake, info, gaze_velocity, steady->gaze_velocity, step_s);
    steady->last_raw = input.raw;
    steady->last_gaze = input.gaze;
}

/* How fast both go the same way. */
static float shared_speed(vec3s a, vec3s b)
{
    return glms_vec3_dot(a, b) / fmaxf(fmaxf(glms_vec3_norm(a), glms_vec3_norm(b)), 1e-6f);
}

static void track_sure_turn(Steady *steady, const SteadyInfo *info, SteadyInput input, float step_s)
{
    bool was_sure = steady->sure_left_s > 0;
    bool sure = input.surely_turning ||
                shared_speed(steady->recent_velocity, steady->hands_velocity) > glm_rad(info->sure_deg_s) ||
                glms_vec3_distance(input.raw, steady->aim) > glm_rad(info->turn_deg);
    steady->sure_left_s = sure ? info->sure_s : fmaxf(steady->sure_left_s - step_s, 0);
    if (steady->sure_left_s > 0)
        steady->shake.level = steady->gaze_shake.level = 0;
    /* A turn lingers in the long averages, which would let tremor through for seconds after it. */
    if (was_sure && steady->sure_left_s == 0) {
        steady->hands_velocity = steady->recent_hands_velocity;
        steady->velocity = steady->recent_velocity;
    }
}

/* From 0 for tremor to 1 for a turn. */
static float turning_share(const Steady *steady, const SteadyInfo *info)
{
    if (steady->sure_left_s > 0)
        return 1;
    /* A head that bobs swings the tube and not the hands, and walking moves the hands and not the tube's axis. */
    float by_hands = shared_speed(steady->velocity, steady->hands_velocity) / glm_rad(info->turn_deg_s);
    float by_head = shared_speed(steady->recent_velocity, steady->gaze_velocity) / glm_rad(info->head_deg_s);
    float hands_caution = info->calm_share + sqrtf(steady->shake.level);
    float head_caution = info->calm_share + sqrtf(steady->shake.level + info->head_shake * steady->gaze_shake.level);
    return glm_smoothstep(0, 1, fmaxf(by_hands / hands_caution, by_head / head_caution));
}

void steady_move(Steady *steady, const SteadyInfo *info, SteadyInput input, float strength, float step_s)
{
    vec3s move = glms_vec3_sub(input.raw, steady->last_raw);
    track_velocities(steady, info, input, step_s);
    track_sure_turn(steady, info, input, step_s);

    float turning = turning_share(steady, info);
    steady->followed_s = turning == 1 && steady->sure_left_s == 0 ? steady->followed_s + step_s : 0;
    steady->aim = glms_vec3_muladds(move, info->turn_share * turning, steady->aim);
    average(&steady->aim, input.raw, step_s, strength / glm_lerp(1 / info->tremor_s, 1 / info->turn_s, turning));
    steady->aim = glms_vec3_normalize(steady->aim);
}
