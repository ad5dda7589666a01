/* What each technique's picture looks like, and how far it is from the reference where its feature is. */
#pragma once

#include "bench/measure/analysis.h"
#include "bench/measure/reference.h"

typedef struct {
    uint32_t left, top, width, height;
} Region;

typedef struct {
    const char *name; /* a case's, or "reference" */
    Bytes whole_png, region_png;
} Picture;

typedef struct {
    size_t a, b;    /* pictures */
    FlipScore flip; /* over the feature's pixels */
    Bytes heat_png; /* of the region */
} Difference;

/* One feature at one pose. */
typedef struct {
    Feature feature;
    TelescopeUse use;
    double time_s;
    size_t feature_pixels; /* at which the reference technique differs from the control */
    Region region;         /* holds all that differs between the techniques */
    Picture *pictures;     /* of the feature's cases, then the reference if it was drawn */
    size_t picture_count;
    Difference *differences; /* of every pair */
    size_t difference_count;
} Gallery;

typedef struct {
    Gallery items[FEATURE_COUNT * TELESCOPE_USE_COUNT];
    size_t count;
} Galleries;

/* Sets each case's `flip`. Fills the galleries unless they are nullptr, which is much quicker. */
void quality_judge(const Bench *bench, const Recording *recording, const References *references, Analysis *analysis,
                   Galleries *galleries);
