/* The columns of passbench's own format. Needs only libc. */
#pragma once

#include "bench/trace/trace.h"

typedef enum { PART_HEAD, PART_LEFT, PART_RIGHT, PART_COUNT } Part;

enum { VALUE_POSITION = 0, VALUE_ORIENTATION = 3, VALUE_TRIGGER = 7, VALUE_SQUEEZE = 8, VALUE_COUNT = 9 };
enum { POSE_VALUE_COUNT = VALUE_TRIGGER };

/* A field is part * VALUE_COUNT + value, or one of these. */
enum { FIELD_NONE = -1, FIELD_TIME = PART_COUNT * VALUE_COUNT, FIELD_EYE, FIELD_COUNT };

extern const char *const PART_NAMES[PART_COUNT];

/* nullptr for the head's buttons. */
extern const char *const FIELD_NAMES[FIELD_COUNT];

/* Begins the comment that marks a live recording. The seven numbers of the scene's start follow. */
#define TRACE_SCENE_MARK "# recorded in the scene that starts at"

/* The head as a hand with no buttons, so that one loop serves all parts. */
HandInput input_part(const Input *input, Part part);

void part_values(const HandInput *part, float values[VALUE_COUNT]);
