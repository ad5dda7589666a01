#include "bench/rig/steady.h"

Steady steady_start(vec3s raw, vec3s gaze)
{
    return (Steady){.aim = raw, .last_raw = raw, .last_gaze = gaze};
}

static void average(vec3s *mean, vec3s value, float step_s, float over_s)
{
    *mean = glms_vec3_lerp(*mean, value, step_s / (step_s + over_s));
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
    average(&steady->shake_velocity, velocity, step_s, info->shake_s);
    average(&steady->shake_before, steady->shake_velocity, step_s, info->shake_s);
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
    /* A turn lingers in the long averages, which would let tremor through for seconds after it. */
    if (was_sure && steady->sure_left_s == 0) {
        steady->hands_velocity = steady->recent_hands_velocity;
        steady->velocity = steady->recent_velocity;
    }
}

static void track_shake(Steady *steady, const SteadyInfo *info, float step_s)
{
    vec3s acceleration = glms_vec3_divs(glms_vec3_sub(steady->shake_velocity, steady->shake_before), info->shake_s);
    float braking = -glms_vec3_dot(acceleration, steady->velocity) / fmaxf(glms_vec3_norm(steady->velocity), 1e-6f);
    float shake =
        fmaxf(glms_vec3_norm(acceleration) / glm_rad(info->shake_deg_s2), braking / glm_rad(info->brake_deg_s2));
    float remembered = steady->shake * info->memory_s / (step_s + info->memory_s);
    steady->shake = steady->sure_left_s > 0 ? 0 : fmaxf(shake, remembered);
}

/* From 0 for tremor to 1 for a turn. */
static float turning_share(const Steady *steady, const SteadyInfo *info)
{
    if (steady->sure_left_s > 0)
        return 1;
    /* A head that bobs swings the tube and not the hands, and walking moves the hands and not the tube's axis. */
    float by_hands = shared_speed(steady->velocity, steady->hands_velocity) / glm_rad(info->turn_deg_s);
    float by_head = shared_speed(steady->recent_velocity, steady->gaze_velocity) / glm_rad(info->head_deg_s);
    return glm_smoothstep(0, info->calm_share + sqrtf(steady->shake), fmaxf(by_hands, by_head));
}

void steady_move(Steady *steady, const SteadyInfo *info, SteadyInput input, float strength, float step_s)
{
    vec3s move = glms_vec3_sub(input.raw, steady->last_raw);
    track_velocities(steady, info, input, step_s);
    track_sure_turn(steady, info, input, step_s);
    track_shake(steady, info, step_s);

    float turning = turning_share(steady, info);
    steady->aim = glms_vec3_muladds(move, turning, steady->aim);
    average(&steady->aim, input.raw, step_s, strength / glm_lerp(1 / info->tremor_s, 1 / info->turn_s, turning));
    steady->aim = glms_vec3_normalize(steady->aim);
}
