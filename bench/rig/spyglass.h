/* A collapsible telescope in the hands: taking it, sliding it open, drawing it to an eye and steadying its aim. */
#pragma once

#include "bench/rig/steady.h"
#include "bench/rig/tube.h"
#include "bench/trace/trace.h"
#include "passes/frame_state.h"

enum { GRAB_POINT_COUNT = 3 };

/* One hand aims the tube with its wrist. Two aim it with their positions, which tremble far less. */
typedef struct {
    float wrist_lever_m; /* how firmly a wrist turns the tube */
    SteadyInfo steady;
} Handling;

typedef struct {
    float step_hz;
    float closed_length_m; /* at most half of the open length counts */
    float hysteresis_m;    /* how far past half way it flips */
    float snap_hz;         /* of the spring that opens and shuts it */
    TubeMass mass;

    float back_grabs_m[GRAB_POINT_COUNT];  /* along the axis, from the eyepiece */
    float front_grabs_m[GRAB_POINT_COUNT]; /* and back from the objective */
    float reach_m;
    float squeeze_to_take, squeeze_to_keep;
    float hand_hz; /* of the spring to a hand */
    Handling one_hand, two_hands;
    float hand_speed_m_s, hand_turn_deg_s; /* a controller that jumps is followed no faster */

    Pose holster; /* body_from_eyepiece */
    float return_s;

    float eye_capture_m, eye_lock_m;     /* from an eye to where the hands alone would put the eyepiece */
    float eye_capture_deg, eye_lock_deg; /* between the tube and the head's forward direction */
    float eye_relief_m;
    float eye_margin_m;       /* how much nearer the other eye must be */
    float eye_ease_s;         /* the least time in which it locks, lets go or changes eyes */
    float eye_lock_stiffness; /* as a multiple of a hand's */
    float head_jump_m;        /* further than a head moves in one step */

    bool stabilise; /* both the eye's joint and the damping */
} SpyglassInfo;

typedef struct {
    Pose goal;              /* where the hand wants the grab point, turned as the tube should be */
    versors grip_from_tube; /* puts the tube's axis on the grip's Z axis */
    TubeBody body;
    float point_m; /* one of that body's grab points */
    bool holding;
} Grasp;

typedef struct {
    SpyglassInfo info;
    Tube tube;
    Grasp holds[HAND_COUNT];
    Pose stowed; /* body_from_eyepiece, while no hand holds it */
    float open_length_m;

    vec3s eye_offsets[EYE_COUNT]; /* in the head's space; the caller keeps them current */
    int eye;
    float eye_share; /* 0 at the left eye, 1 at the right */
    float eye_pull;  /* 0 free, 1 locked */
    vec3s eye_goal;
    Steady steady;
    bool open;
} Spyglass;

/* What a user should feel. */
typedef struct {
    bool grabbed[HAND_COUNT], released[HAND_COUNT];
    bool opened, shut;
} RigEvents;

float spyglass_closed_length_m(const SpyglassInfo *info, float open_length_m);

/* Shut, in its holster. */
Spyglass spyglass_start(const SpyglassInfo *info, float open_length_m);

/* Takes, lets go, flips and picks an eye. Adds to the events. */
void spyglass_decide(Spyglass *spyglass, const Input *input, RigEvents *events);

/* Moves it on to the input, which is `step_s` after the last. */
void spyglass_move(Spyglass *spyglass, const Input *input, float step_s);

/* Sets the frame's telescope, and puts each hand that holds it on its grab point. */
void spyglass_show(const Spyglass *spyglass, FrameState *state);
