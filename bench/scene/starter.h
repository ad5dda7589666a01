/* A first scene around a user's model, with a trace that keeps the model in view. */
#pragma once

#include "bench/trace/trace.h"

typedef struct {
    Trace trace;
    vec3s foot;      /* the middle of the bottom of the model's bounds, before scaling */
    double radius_m; /* of its bounding sphere, after scaling */
    double size_m;   /* of the model as its file has it, along its longest side */
    double scale;    /* 1, or the power of ten that brings it to a size that a person can walk round */
} Starter;

#define STARTER_TRACE_NAME "trace.csv"

/* With no path, for a built-in shape. */
bool starter_plan(Arena *arena, const char *model_path, Starter *starter, Error *error);

/* The scene's text. `mesh` is what it calls the model. */
const char *starter_scene(Arena *arena, const Starter *starter, const char *mesh);
