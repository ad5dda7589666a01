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
    average(&steady->velocity, velocity, step_s, info->judge_s);
    average(&steady->hands_velocity, glms_vec3_divs(input.hands_move, step_s), step_s, info->judge_s);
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

/* From 0 at half of the threshold to 1 at the threshold. */
static float certainty(float value_rad, float threshold_deg)
{
    return glm_smoothstep(0.5f, 1, value_rad / glm_rad(threshold_deg));
}

static float time_constant_between(float from_s, float to_s, float share)
{
    return 1 / glm_lerp(1 / from_s, 1 / to_s, share);
}

/* A sure turn wipes the memory, or its own start would count as a shake and hold up the small correction after it. */
static void track_shake(Steady *steady, const SteadyInfo *info, float speed_rad_s, float step_s)
{
    float acceleration = glms_vec3_distance(steady->shake_velocity, steady->shake_before) / info->shake_s;
    float memory_s = time_constant_between(info->memory_s, info->shake_s, certainty(speed_rad_s, info->turn_deg_s));
    float remembered = steady->shake * memory_s / (step_s + memory_s);
    steady->shake = glm_clamp(acceleration / glm_rad(info->shake_deg_s2), remembered, 1);
}

void steady_move(Steady *steady, const SteadyInfo *info, SteadyInput input, float strength, float step_s)
{
    track_velocities(steady, info, input, step_s);
    /* A head that bobs swings the tube and not the hands, and walking moves the hands and not the tube's axis. */
    float speed = shared_speed(steady->velocity, steady->hands_velocity);
    track_shake(steady, info, speed, step_s);

    float caution = fmaxf(steady->shake, info->calm_share);
    float by_speed = certainty(speed, caution * info->turn_deg_s);
    float by_distance = certainty(glms_vec3_distance(input.raw, steady->aim), caution * info->turn_deg);
    float by_head = certainty(shared_speed(steady->recent_velocity, steady->gaze_velocity), caution * info->head_deg_s);
    float turning = fmaxf(by_speed, fmaxf(by_distance, by_head));

    average(&steady->aim, input.raw, step_s, strength * time_constant_between(info->tremor_s, info->turn_s, turning));
    steady->aim = glms_vec3_normalize(steady->aim);
}
