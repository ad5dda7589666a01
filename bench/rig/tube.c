#include "bench/rig/tube.h"

#include "bench/trace/motion.h"

enum { MOVE = 0, SPIN = 3, SLIDE = 6 };

/* Springs are given as frequencies, so the mass cancels: the whole is 1, and each body is half. */
static const double BODY_MASS = 0.5;

/* How fast one coordinate changes with each degree of freedom. */
typedef struct {
    double of[TUBE_FREEDOMS];
} Gradient;

float tube_distance_m(const Tube *tube, TubeBody body, float point_m)
{
    return body == TUBE_BACK ? point_m : tube->length_m - point_m;
}

vec3s tube_point(const Tube *tube, TubeBody body, float point_m)
{
    return pose_point(tube->eyepiece, vec3_of(0, 0, -tube_distance_m(tube, body, point_m)));
}

static Gradient point_gradient(const TubeStep *step, TubeBody body, float point_m, int axis)
{
    vec3s arm = glms_vec3_scale(step->forward, tube_distance_m(step->tube, body, point_m));
    int next = (axis + 1) % 3, last = (axis + 2) % 3;
    Gradient gradient = {};
    gradient.of[MOVE + axis] = 1;
    gradient.of[SPIN + next] = arm.raw[last];
    gradient.of[SPIN + last] = -arm.raw[next];
    gradient.of[SLIDE] = body == TUBE_FRONT ? step->forward.raw[axis] : 0;
    return gradient;
}

static Gradient freedom_gradient(int freedom)
{
    Gradient gradient = {};
    gradient.of[freedom] = 1;
    return gradient;
}

/* Asks that a coordinate move at a speed. The step's answer is the weighted least-squares fit of all such wishes. */
static void wish(TubeStep *step, Gradient gradient, double weight, double speed)
{
    for (int row = 0; row < TUBE_FREEDOMS; row++) {
        double share = weight * gradient.of[row];
        if (share == 0)
            continue;
        step->momentum[row] += share * speed;
        for (int column = row; column < TUBE_FREEDOMS; column++)
            step->matrix[row][column] += share * gradient.of[column];
    }
}

static void add_inertia(TubeStep *step, Gradient gradient, double mass)
{
    double speed = 0;
    for (int freedom = 0; freedom < TUBE_FREEDOMS; freedom++)
        speed += gradient.of[freedom] * step->tube->velocity[freedom];
    wish(step, gradient, mass, speed);
}

/* The spring wishes to be at the goal by the step's end, and the damper to move as the goal does. */
static void add_spring(TubeStep *step, Gradient gradient, double mass, double hz, double to_goal, double goal_moved)
{
    double phase = 2 * M_PI * hz * step->step_s;
    double spring = phase * phase, damper = 2 * phase;
    double speed = (spring * to_goal + damper * goal_moved) / ((spring + damper) * step->step_s);
    wish(step, gradient, mass * (spring + damper), speed);
}

TubeStep tube_begin(Tube *tube, TubeMass mass, float step_s)
{
    TubeStep step = {.tube = tube, .step_s = step_s, .forward = pose_forward(tube->eyepiece)};
    for (int axis = 0; axis < 3; axis++) {
        add_inertia(&step, point_gradient(&step, TUBE_BACK, mass.centre_m, axis), BODY_MASS);
        add_inertia(&step, point_gradient(&step, TUBE_FRONT, mass.centre_m, axis), BODY_MASS);
        add_inertia(&step, freedom_gradient(SPIN + axis), (double)mass.gyration_radius_m * mass.gyration_radius_m);
    }
    return step;
}

void tube_pull(TubeStep *step, TubeBody body, float point_m, vec3s goal_before, vec3s goal, float hz)
{
    vec3s to_goal = glms_vec3_sub(goal, tube_point(step->tube, body, point_m));
    vec3s moved = glms_vec3_sub(goal, goal_before);
    /* A stretched spring also swings the tube like a pendulum. Left out of the matrix, that would make it flutter. */
    double phase = 2 * M_PI * hz * step->step_s;
    double stretch_m = glms_vec3_distance(to_goal, moved);
    double swing = phase * phase * stretch_m * fabsf(tube_distance_m(step->tube, body, point_m));
    for (int axis = 0; axis < 3; axis++) {
        add_spring(step, point_gradient(step, body, point_m, axis), 1, hz, to_goal.raw[axis], moved.raw[axis]);
        step->matrix[SPIN + axis][SPIN + axis] += swing;
    }
}

void tube_turn(TubeStep *step, versors goal_before, versors goal, float hz, float lever_m)
{
    vec3s to_goal = turn_between(step->tube->eyepiece.orientation, goal);
    vec3s moved = turn_between(goal_before, goal);
    for (int axis = 0; axis < 3; axis++)
        add_spring(step, freedom_gradient(SPIN + axis), lever_m * lever_m, hz, to_goal.raw[axis], moved.raw[axis]);
}

void tube_slide(TubeStep *step, float goal_length_m, float hz)
{
    add_spring(step, freedom_gradient(SLIDE), BODY_MASS / 2, hz, goal_length_m - step->tube->length_m, 0);
}

/* Gaussian elimination of the upper triangle. The matrix is symmetric and positive definite, so it needs no pivots. */
static void eliminate(TubeStep *step)
{
    for (int pivot = 0; pivot < TUBE_FREEDOMS; pivot++) {
        for (int row = pivot + 1; row < TUBE_FREEDOMS; row++) {
            double factor = step->matrix[pivot][row] / step->matrix[pivot][pivot];
            step->momentum[row] -= factor * step->momentum[pivot];
            for (int column = row; column < TUBE_FREEDOMS; column++)
                step->matrix[row][column] -= factor * step->matrix[pivot][column];
        }
    }
}

static vec3s travelled(const TubeStep *step, int first_freedom)
{
    const double *velocity = &step->tube->velocity[first_freedom];
    return glms_vec3_scale(vec3_of((float)velocity[0], (float)velocity[1], (float)velocity[2]), (float)step->step_s);
}

void tube_finish(TubeStep *step, float least_length_m, float most_length_m)
{
    Tube *tube = step->tube;
    eliminate(step);

    /* The length is solved first, so once it is stopped at a limit, the rest follow exactly. */
    double free_length_m = tube->length_m + step->step_s * step->momentum[SLIDE] / step->matrix[SLIDE][SLIDE];
    float length_m = glm_clamp((float)free_length_m, least_length_m, most_length_m);
    tube->velocity[SLIDE] = (length_m - tube->length_m) / step->step_s;
    for (int row = SLIDE - 1; row >= 0; row--) {
        double rest = step->momentum[row];
        for (int column = row + 1; column < TUBE_FREEDOMS; column++)
            rest -= step->matrix[row][column] * tube->velocity[column];
        tube->velocity[row] = rest / step->matrix[row][row];
    }

    tube->length_m = length_m;
    tube->eyepiece.position = glms_vec3_add(tube->eyepiece.position, travelled(step, MOVE));
    tube->eyepiece.orientation = orientation_turned(tube->eyepiece.orientation, travelled(step, SPIN));
}
