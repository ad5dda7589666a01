/* Recorded or scripted motion of a head and two hands. Needs only libc. */
#pragma once

#include "bench/base/arena.h"
#include "passes/error.h"
#include "passes/pose.h"

#include <stdint.h>

enum { HAND_LEFT, HAND_RIGHT, HAND_COUNT };

constexpr int TRACE_LIMIT_BYTES = 1 << 30;
constexpr int TRACE_LIMIT_LINES = 4000000;
constexpr int TRACE_LIMIT_HOURS = 12;
constexpr int TRACE_LIMIT_M = 100000;

/* Rows of a recording that are further apart than this have a gap between them. */
constexpr double TRACE_GAP_S = 0.25;

typedef struct {
    Pose grip;
    float trigger, squeeze; /* 0 to 1 */
    bool tracked;
} HandInput;

/* One instant of a user's input: a row of a trace, or a frame of a live session. */
typedef struct {
    Pose head;
    HandInput hands[HAND_COUNT];
    double time_s;
    bool head_tracked;
} Input;

typedef struct {
    Input *rows; /* in time order, from zero, each passed through input_settle */
    size_t row_count;
    uint64_t hash;      /* of the poses, however the file spelled them */
    bool has_gaps;      /* true where far-apart rows are a pause in a recording, and not key frames */
    bool in_scene;      /* recorded live: it is in the world's space, and holds the user's own hands */
    Pose scene_start;   /* where the scene started then */
    const char **notes; /* what a user should know about how the file was read */
    size_t note_count;
} Trace;

/* Reads passbench's own format. Host only. */
bool trace_read(Arena *arena, const char *path, Trace *trace, Error *error);

double trace_length_s(const Trace *trace);

/* Before the first row and after the last, the nearest holds. With no rows, the head is at the origin. */
Input trace_at(const Trace *trace, double time_s);

/* Makes an input what it would be after a trip through a file: time in whole nanoseconds, unit quaternions, and
 * whatever is not tracked held as it was in `previous`, which is nullptr for the first. Twice is the same as once. */
void input_settle(Input *input, const Input *previous);

/* Live inputs on their way to being rows. Zero-initialised, it is ready. */
typedef struct {
    bool started;
    double first_time_s;
    Input last;
} InputStream;

/* Returns the input settled, with time from the first. A pose that no file could hold counts as not tracked. */
Input input_stream_add(InputStream *stream, const Input *input);

/* False until the hand has been tracked once. */
bool hand_has_pose(const HandInput *hand);

/* Interpolates what both inputs track. The rest, and everything across a gap, stays as it was before. */
Input input_between(const Input *before, const Input *after, double time_s, bool has_gaps);
