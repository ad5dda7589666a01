/* A head and two hands for a user who has only a mouse and keys. They move as tracked ones would, so the rig and the
 * recording treat them alike. Pure. */
#pragma once

#include "bench/rig/replay.h"

typedef enum { CARRY_AWAY, CARRY_AT_EYE, CARRY_HELD_OUT } Carry;

/* It must stay at its address. */
typedef struct {
    const RigInfo *rig;
    const Headset *headset;
    vec3s position;
    float yaw_deg, pitch_deg;
    Carry wanted; /* the caller's to set */
    double time_s;

    /* A spyglass is handled by a script of one step, which is rewritten each time that it ends. */
    ScriptStep step;
    Script script;
    ScriptPlayer player;

    Pose head_from_grip;               /* of the hand that a mounted telescope is on */
    HandInput first_hands[HAND_COUNT]; /* as the scene's trace starts, in the head's space: how its weapon is held */
} Puppet;

void puppet_start(Puppet *puppet, Replay scene);

/* Back to where the scene starts. */
void puppet_return(Puppet *puppet, const Staging *staging);

/* To the left and up. */
void puppet_look(Puppet *puppet, float yaw_deg, float pitch_deg);

/* `velocity` is in the body's space, so looking down does not walk into the floor. */
Input puppet_step(Puppet *puppet, vec3s velocity, double step_s);
