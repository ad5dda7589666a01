/* All that changes from frame to frame, as plain data. Poses are in the world's space. */
#pragma once

#include "passes/world.h"

enum { EYE_LEFT, EYE_RIGHT, EYE_COUNT };

/* Tangents of the angles from the forward direction to a frustum's edges. All are positive in a usual frustum. */
typedef struct {
    float left, right, up, down;
} FieldOfView;

typedef struct {
    Pose pose;
    FieldOfView fov;
} Eye;

typedef struct {
    Pose eyepiece;  /* the centre of the lens; the tube runs along its -Z */
    vec3s aim;      /* the axis that the optics use, unit length: the eyepiece's -Z, or that steadied */
    float length_m; /* of the tube as it is now */
    float zoom;     /* multiplies the magnification; 1 unless a user zooms */
    bool open;      /* the lens is dark while it is shut */
} TelescopeState;

typedef struct {
    double time_s;
    Eye eyes[EYE_COUNT];        /* a display with one view uses the first */
    Pose anchors[ANCHOR_COUNT]; /* that of ANCHOR_WORLD is ignored */
    TelescopeState telescope;
} FrameState;
