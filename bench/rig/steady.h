/* Damps an aim: strongly while it only trembles, and weakly while it turns. */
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
} SteadyInfo;

typedef struct {
    vec3s aim; /* unit length */
    vec3s last_raw, last_gaze;
    vec3s velocity;                       /* of the raw aim, averaged, so that tremor cancels out */
    vec3s recent_velocity, gaze_velocity; /* of the raw aim and of the head's forward direction, averaged briefly */
} Steady;

Steady steady_start(vec3s raw, vec3s gaze);

/* `strength` fades the damping in, from 0 to 1. */
void steady_move(Steady *steady, const SteadyInfo *info, vec3s raw, vec3s gaze, float strength, float step_s);
