/* The solver: two rigid bodies on a sliding joint, pulled by springs.
 *
 * The pair has seven degrees of freedom (position, orientation, length), and is solved in just those, so the joint
 * cannot come apart. A step is backward Euler, so no stiffness or step length makes it blow up. Begin a step, add
 * its springs and finish it. Each spring is critically damped against the motion of its goal. */
#pragma once

#include "passes/pose.h"

typedef enum { TUBE_BACK, TUBE_FRONT } TubeBody;

enum { TUBE_FREEDOMS = 7 };

typedef struct {
    Pose eyepiece; /* on the back body; the front body ends `length_m` along its -Z */
    float length_m;
    double velocity[TUBE_FREEDOMS]; /* of the eyepiece, then its spin in the world's axes, then of the length */
} Tube;

typedef struct {
    float centre_m; /* of each body, from its own end of the tube */
    float gyration_radius_m;
} TubeMass;

typedef struct {
    Tube *tube;
    double step_s;
    vec3s forward;
    double matrix[TUBE_FREEDOMS][TUBE_FREEDOMS]; /* times the new velocity, it equals the momentum */
    double momentum[TUBE_FREEDOMS];
} TubeStep;

/* How far a point is from the eyepiece, if it is `point_m` from its own body's end of the tube. */
float tube_distance_m(const Tube *tube, TubeBody body, float point_m);
vec3s tube_point(const Tube *tube, TubeBody body, float point_m);

TubeStep tube_begin(Tube *tube, TubeMass mass, float step_s);

/* `hz` is the frequency at which the spring alone would swing the whole mass. Goals are at the step's start and end. */
void tube_pull(TubeStep *step, TubeBody body, float point_m, vec3s goal_before, vec3s goal, float hz);

/* As strong as a pull at the end of the lever. */
void tube_turn(TubeStep *step, versors goal_before, versors goal, float hz, float lever_m);

void tube_slide(TubeStep *step, float goal_length_m, float hz);

void tube_finish(TubeStep *step, float least_length_m, float most_length_m);
