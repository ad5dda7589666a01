/* Damps an aim: strongly while it only trembles, and hardly at all while it turns.
 *
 * No fixed threshold parts the two, since one hand's sway is as large as the start of another's turn. But a sway is
 * rough and soon brakes, while a turn gathers speed smoothly. So the thresholds follow how the aim is being shaken. */
#pragma once

#include "passes/pose.h"

typedef struct {
    float tremor_s;   /* the time constant with which the aim closes on the tube at rest */
    float turn_s;     /* and in a turn */
    float turn_share; /* of the tube's motion, that it also takes up at once in a turn */

    /* These are surely a turn, however the aim is shaken. */
    float sure_deg_s; /* a speed, both sustained and recent */
    float turn_deg;   /* a distance from the steadied aim */
    float sure_s;     /* how long it then stays one, so that a scan can turn back */

    /* Short of that, the damping fades as these speeds are neared. */
    float turn_deg_s, judge_s;  /* the sustained speed, and the time over which it is averaged */
    float head_deg_s, recent_s; /* the recent speed that the head shares, and its time */

    float shake_deg_s2; /* the acceleration at which those two speeds apply in full */
    float brake_deg_s2; /* and the same for one that opposes the sustained motion */
    float head_shake;   /* the share of the head's own shake that counts against the head's turn */
    float shake_s;      /* the time over which acceleration is averaged */
    float memory_s;     /* the time constant with which a shake is forgotten */
    float calm_share;   /* of those speeds, that apply with no shake at all */
} SteadyInfo;

typedef struct {
    vec3s raw, gaze;  /* the tube's axis and the head's forward direction */
    vec3s hands_move; /* how far the hands would have moved the axis in this step, had the eye stayed still */
    bool surely_turning;
} SteadyInput;

typedef struct {
    vec3s velocity, before; /* averaged once and twice: they differ by the acceleration */
    float level;            /* its fading peak, as a share of that at which the speeds apply in full */
} Shake;

typedef struct {
    vec3s aim; /* unit length */
    vec3s last_raw, last_gaze;
    vec3s velocity, hands_velocity;                              /* averaged, so that tremor cancels out */
    vec3s recent_velocity, recent_hands_velocity, gaze_velocity; /* averaged briefly */
    Shake shake, gaze_shake;
    float sure_left_s;
    float followed_s; /* for how long the damping has been off with no sure turn */
} Steady;

Steady steady_start(vec3s raw, vec3s gaze);

/* `strength` fades the damping in, from 0 to 1. */
void steady_move(Steady *steady, const SteadyInfo *info, SteadyInput input, float strength, float step_s);
