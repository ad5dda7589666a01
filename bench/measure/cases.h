/* What a run compares. */
#pragma once

#include "bench/base/arena.h"
#include "passes/techniques.h"

/* One technique of one feature, drawn with the other features at their defaults. */
typedef struct {
    Feature feature;
    uint8_t technique;
    const char *name; /* the technique's, or "stencil#2" for its second mention */
    size_t control;   /* the index of its feature's `off` */
} Case;

enum { CASE_LIMIT = 64 };

/* A feature's cases are together, with its control first. Zero-initialised, it is empty. */
typedef struct {
    Case items[CASE_LIMIT];
    size_t count;
} CaseList;

/* Adds a feature's control and then the techniques. The first `off` among them is that control. */
bool cases_add(Arena *arena, CaseList *cases, Feature feature, const uint8_t *techniques, size_t count, Error *error);

/* Every technique of each feature in the world. A world with no feature gets one control: its plain frame. */
bool cases_add_all(Arena *arena, CaseList *cases, const World *world, Error *error);

/* The number of cases from a control to the end of its feature. */
size_t cases_in_feature(const CaseList *cases, size_t control);

/* The defaults, but for one feature. */
Techniques techniques_with(const World *world, Feature feature, uint8_t technique);

static inline const TechniqueInfo *case_info(const Case *item)
{
    return technique_info(item->feature, item->technique);
}
