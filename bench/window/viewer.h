/* A live session in a desktop window. */
#pragma once

#include "bench/live/terminal.h"

typedef struct {
    VkExtent2D size;
    const char *device_name; /* or nullptr */
    bool plays_trace;        /* in place of following the mouse and keys */
} ViewerOptions;

/* Runs until the window is closed or the host ends it. The summary is filled in on failure too. */
bool window_play(const Terminal *terminal, ViewerOptions options, Arena *arena, LiveSummary *summary, Error *error);
