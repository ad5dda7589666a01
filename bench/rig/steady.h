/* Damps an aim: strongly while it only trembles, and weakly while it turns.
 *
 * No fixed threshold parts the two, since one hand's sway is as large as the start of another's turn. So the thresholds
 * follow how hard the aim has lately been shaken. */
#pragma once

#include "passes/pose.h"

typedef struct {
    float tremor_s;   /* the damping's time constant at rest */
    float turn_s;     /* and in a turn */
    float turn_deg_s; /* the sustained speed that is surely a turn */
    float turn_deg;   /* and the distance from the steadied aim that is */
    float judge_s;    /* the time over which speed is averaged */
    float head_deg_s; /* the speed that is surely a turn when the head shares it */
    float recent_s;   /* the time over which that shared speed is averaged */

    float shake_deg_s2; /* the acceleration at which a turn must reach those three thresholds in full */
    float shake_s;      /* the time over which acceleration is averaged */
    float memory_s;     /* the time constant with which a shake is forgotten */
    float calm_share;   /* of the thresholds, that a turn must reach with no shake at all */
} SteadyInfo;

typedef struct {
    vec3s raw, gaze;  /* the tube's axis and the head's forward direction */
    vec3s hands_move; /* how far the hands would have moved the axis in this step, had the eye stayed still */
} SteadyInput;

typedef struct {
    vec3s aim; /* unit length */
    vec3s last_raw, last_gaze;
    vec3s velocity, hands_velocity;       /* averaged, so that tremor cancels out */
    vec3s recent_velocity, gaze_velocity; /* averaged briefly */
    vec3s shake_velocity, shake_before;   /* averaged once and twice: they differ by the acceleration */
    float shake;                          /* its fading peak, from 0 to 1 */
} Steady;

Steady steady_start(vec3s raw, vec3s gaze);

/* `strength` fades the damping in, from 0 to 1. */
void steady_move(Steady *steady, const SteadyInfo *info, SteadyInput input, float strength, float step_s);
