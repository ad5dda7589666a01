#include "bench/rig/steady.h"

Steady steady_start(vec3s raw)
{
    return (Steady){.aim = raw, .last_raw = raw};
}

/* From 0 at half of the threshold to 1 at the threshold. */
static float certainty(float value_rad, float threshold_deg)
{
    return glm_smoothstep(0.5f, 1, value_rad / glm_rad(threshold_deg));
}

void steady_move(Steady *steady, const SteadyInfo *info, vec3s raw, float strength, float step_s)
{
    vec3s velocity = glms_vec3_divs(glms_vec3_sub(raw, steady->last_raw), step_s);
    steady->velocity = glms_vec3_lerp(steady->velocity, velocity, step_s / (step_s + info->judge_s));
    steady->last_raw = raw;

    float turning = fmaxf(certainty(glms_vec3_norm(steady->velocity), info->turn_deg_s),
                          certainty(glms_vec3_distance(raw, steady->aim), info->turn_deg));
    float lag_s = strength / glm_lerp(1 / info->tremor_s, 1 / info->turn_s, turning);
    steady->aim = glms_vec3_normalize(glms_vec3_lerp(steady->aim, raw, step_s / (step_s + lag_s)));
}
