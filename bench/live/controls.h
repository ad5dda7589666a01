/* What a user can change while a scene runs: the techniques, the zoom, and where they stand. Pure. */
#pragma once

#include "bench/rig/replay.h"
#include "passes/techniques.h"

constexpr int SNAP_TURN_DEG = 30;
constexpr int ZOOM_LIMIT = 4;

typedef struct {
    Techniques techniques;
    float zoom; /* from 1 / ZOOM_LIMIT to ZOOM_LIMIT */
    Pose world_from_tracking;
    bool turn_held; /* the stick has not come back since the last snap turn */
} Controls;

Controls controls_start(Techniques techniques);

/* A feature that the world lacks has only `off`. */
uint32_t controls_choice_count(const World *world, Feature feature);

/* One technique on, or with a negative `step` back, round the list. */
void controls_cycle(Controls *controls, const World *world, Feature feature, int step);

void controls_zoom(Controls *controls, float doublings);

/* `push` is a stick's deflection, from -1 to 1. */
void controls_zoom_stick(Controls *controls, float push, float elapsed_s);

/* Turns about the head, once for each push. Positive is to the right. */
void controls_turn_stick(Controls *controls, float push, Pose tracking_from_head);

/* Moves an input and its eyes from the tracking space into the world's. */
void controls_place(const Controls *controls, Input *input, Eye eyes[EYE_COUNT]);
