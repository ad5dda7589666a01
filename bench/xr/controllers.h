/* The controllers, as OpenXR actions: Touch, Index and the simple controller. */
#pragma once

#include "bench/trace/trace.h"
#include "bench/xr/session.h"

typedef enum {
    CONTROL_GRIP,
    CONTROL_HAPTIC,
    CONTROL_SQUEEZE,
    CONTROL_TRIGGER,
    CONTROL_ZOOM,
    CONTROL_TURN,
    CONTROL_NEXT_TELESCOPE,
    CONTROL_PREVIOUS_TELESCOPE,
    CONTROL_NEXT_VIEWMODEL,
    CONTROL_RESET_ZOOM,
    CONTROL_RECENTRE,
    CONTROL_QUIT,
    CONTROL_COUNT
} Control;

typedef struct {
    const Session *session;
    XrActionSet set;
    XrAction actions[CONTROL_COUNT];
    XrPath hands[HAND_COUNT];
    XrSpace grips[HAND_COUNT];
} Controllers;

/* With no focus, nothing is tracked or pressed. */
typedef struct {
    HandInput hands[HAND_COUNT]; /* in the tracking space */
    float zoom, turn;            /* sticks, from -1 to 1 */
    bool down[CONTROL_COUNT];    /* buttons */
} ControllerState;

/* They last as long as the session's runtime. */
bool controllers_create(Controllers *controllers, const Session *session, Error *error);

/* For the frame that has begun. */
bool controllers_read(const Controllers *controllers, ControllerState *state, Error *error);

bool controllers_tick(const Controllers *controllers, int side, float strength, Error *error);
