/* An OpenXR session: its life cycle, its spaces and the pace of its frames. */
#pragma once

#include "bench/xr/runtime.h"

/* It must stay at its address. */
typedef struct {
    /* In the tracking space, as last known. */
    Pose head;
    Eye eyes[EYE_COUNT];

    Pose head_from_eyes[EYE_COUNT];
    XrFovf angles[EYE_COUNT];

    Runtime runtime;
    XrSession handle;
    XrSpace tracking_space; /* the stage, if the head is first found in it, or else the local space */
    XrSpace local_space, head_space;

    double period_s;     /* of the display */
    XrTime display_time; /* of the frame that has begun */
    XrTime recentre_at;  /* when the user's recentring takes effect; zero if none is due. The caller clears it */
    XrSessionState state;
    bool running, in_frame;
    bool ended;        /* by the user or the system, and not by a failure */
    bool head_known;   /* at least its orientation is, for this frame */
    bool head_seen;    /* it and its eyes have been known, in this frame or an earlier one */
    bool mask_changed; /* the caller clears it */
    bool levels_asked;
} Session;

/* Asks for the refresh rate nearest to `hz`, and for high sustained clock levels, where the runtime offers them. */
bool session_open(Session *session, Platform platform, float hz, Error *error);

/* Takes leave of a runtime that still answers. False if a validation layer reported anything. Accepts a zeroed
 * session, and one that failed. */
bool session_close(Session *session, Error *error);

/* Handles events, waits for the next frame and locates the head for it. If `in_frame` is then set, the caller draws
 * and ends the frame. Otherwise nothing is to be seen just now, and the caller asks again. */
bool session_begin_frame(Session *session, Error *error);

/* With the views, the image is shown at this frame's eyes. With nullptr, nothing is. */
bool session_end_frame(Session *session, const XrSwapchainSubImage views[EYE_COUNT], Error *error);
