/* Recorded or scripted motion of a head and two hands. Needs only libc. */
#pragma once

#include "bench/base/arena.h"
#include "passes/error.h"
#include "passes/pose.h"

#include <stdint.h>

enum { HAND_LEFT, HAND_RIGHT, HAND_COUNT };

typedef struct {
    Pose grip;
    float trigger, squeeze; /* 0 to 1 */
    bool tracked;
} HandInput;

/* One instant of a user's input: a row of a trace, or a frame of a live session. */
typedef struct {
    double time_s;
    Pose head;
    bool head_tracked;
    HandInput hands[HAND_COUNT];
} Input;

typedef struct {
    Input *rows; /* in time order, from zero */
    size_t row_count;
    uint64_t hash; /* of the poses, however the file spelled them */
} Trace;

/* Reads passbench's own format. Host only. */
bool trace_read(Arena *arena, const char *path, Trace *trace, Error *error);
