/* Whether a picture is visibly wrong. A mean would hide a small fault and magnify a harmless shift in tone, so the
 * gate looks for clusters of wrong pixels. */
#pragma once

#include "bench/image/flip.h"

/* Zero: the default. */
typedef struct {
    float error;     /* the FLIP error at which a pixel is visibly wrong */
    uint32_t pixels; /* the size at which a cluster of such pixels fails */
} GateLimits;

/* Wrong pixels that touch by a side or a corner. */
typedef struct {
    uint32_t pixels;
    uint32_t view;
    uint32_t left, top, width, height; /* its bounds in the whole picture */
} Cluster;

typedef struct {
    bool passed;
    bool identical; /* then `map` has no errors array */
    GateLimits limits;
    Cluster largest;
    ErrorMap map;
} GateVerdict;

/* The two pictures must be of one size. */
GateVerdict gate_judge(Arena *arena, Image expected, Image actual, Viewing viewing, GateLimits limits);
