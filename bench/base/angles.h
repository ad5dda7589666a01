/* Sines and rotations from degrees. They use only operations that IEEE 754 fixes to the bit, in a fixed order, and not
 * libm's sines, so they are the same on every machine. */
#pragma once

#include "passes/pose.h"

typedef struct {
    double sine, cosine;
} Turn;

/* Exact at multiples of 90 degrees. */
Turn turn_of(double angle_deg);

static inline float tangent_of(double angle_deg)
{
    Turn turn = turn_of(angle_deg);
    return (float)(turn.sine / turn.cosine);
}

typedef struct {
    float yaw_deg, pitch_deg, roll_deg;
} Angles;

/* Roll about Z, then pitch upward about X, then yaw to the left about Y. */
versors rotation_from_angles(Angles angles);
