#include "bench/live/controls.h"

#include "bench/trace/motion.h"

static const float DEAD_ZONE = 0.3f;
static const float TURN_PUSH = 0.7f;
static const float DOUBLINGS_PER_S = 1;

Controls controls_start(Techniques techniques)
{
    return (Controls){.techniques = techniques, .zoom = 1, .world_from_tracking = POSE_IDENTITY};
}

uint32_t controls_choice_count(const World *world, Feature feature)
{
    return world_has_feature(world, feature) ? technique_count(feature) : 1;
}

void controls_cycle(Controls *controls, const World *world, Feature feature, int step)
{
    int count = (int)controls_choice_count(world, feature);
    uint8_t *technique = &controls->techniques.of[feature];
    *technique = (uint8_t)((*technique + step % count + count) % count);
}

void controls_zoom(Controls *controls, float doublings)
{
    controls->zoom = glm_clamp(controls->zoom * exp2f(doublings), 1.0f / ZOOM_LIMIT, ZOOM_LIMIT);
}

void controls_zoom_stick(Controls *controls, float push, float elapsed_s)
{
    float share = fmaxf(fabsf(push) - DEAD_ZONE, 0) / (1 - DEAD_ZONE);
    controls_zoom(controls, copysignf(share, push) * DOUBLINGS_PER_S * elapsed_s);
}

void controls_turn_stick(Controls *controls, float push, Pose tracking_from_head)
{
    bool turns = !controls->turn_held && fabsf(push) > TURN_PUSH;
    controls->turn_held = turns || (controls->turn_held && fabsf(push) > DEAD_ZONE);
    if (!turns)
        return;
    Pose *placement = &controls->world_from_tracking;
    vec3s pivot = pose_point(*placement, tracking_from_head.position);
    versors turn = rotation_from_angles((Angles){-copysignf(SNAP_TURN_DEG, push), 0, 0});
    placement->orientation = glms_quat_normalize(glms_quat_mul(turn, placement->orientation));
    placement->position = glms_vec3_sub(pivot, pose_direction(*placement, tracking_from_head.position));
}

void controls_place(const Controls *controls, Input *input, Eye eyes[EYE_COUNT])
{
    Pose placement = controls->world_from_tracking;
    input->head = pose_multiply(placement, input->head);
    for (int side = 0; side < HAND_COUNT; side++)
        input->hands[side].grip = pose_multiply(placement, input->hands[side].grip);
    for (int eye = 0; eye < EYE_COUNT; eye++)
        eyes[eye].pose = pose_multiply(placement, eyes[eye].pose);
}
