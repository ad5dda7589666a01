/* What a run is doing, on standard error: a bar on a terminal, and elsewhere a line for each stage. */
#pragma once

#include <stdio.h>

typedef struct {
    bool bar, color;
    const char *prefix; /* before each stage's name */
    const char *stage;
    double drawn_s;
} Progress;

/* A terminal, unless NO_COLOR is set or TERM is dumb. */
bool stream_takes_color(FILE *stream);

/* Several that report at once each pass a prefix, and get lines in place of a bar. */
Progress progress_open(const char *prefix);

/* The name must outlive the stage. */
void progress_stage(Progress *progress, const char *name);

/* `done` runs from 0 to 1. `left_s` is NaN where it is not known. */
void progress_update(Progress *progress, double done, double left_s);

/* Takes the bar off the screen. */
void progress_close(Progress *progress);
