#include "bench/rig/steady.h"

Steady steady_start(vec3s raw, vec3s gaze)
{
    return (Steady){.aim = raw, .last_raw = raw, .last_gaze = gaze};
}

static vec3s averaged(vec3s velocity, vec3s before, vec3s now, float step_s, float over_s)
{
    return glms_vec3_lerp(velocity, glms_vec3_divs(glms_vec3_sub(now, before), step_s), step_s / (step_s + over_s));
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

void steady_move(Steady *steady, const SteadyInfo *info, vec3s raw, vec3s gaze, float strength, float step_s)
{
    steady->velocity = averaged(steady->velocity, steady->last_raw, raw, step_s, info->judge_s);
    steady->recent_velocity = averaged(steady->recent_velocity, steady->last_raw, raw, step_s, info->recent_s);
    steady->gaze_velocity = averaged(steady->gaze_velocity, steady->last_gaze, gaze, step_s, info->recent_s);
    steady->last_raw = raw;
    steady->last_gaze = gaze;

    float turning = fmaxf(certainty(glms_vec3_norm(steady->velocity), info->turn_deg_s),
                          certainty(glms_vec3_distance(raw, steady->aim), info->turn_deg));
    turning = fmaxf(turning, certainty(shared_speed(steady->recent_velocity, steady->gaze_velocity), info->head_deg_s));
    float lag_s = strength / glm_lerp(1 / info->tremor_s, 1 / info->turn_s, turning);
    steady->aim = glms_vec3_normalize(glms_vec3_lerp(steady->aim, raw, step_s / (step_s + lag_s)));
}
