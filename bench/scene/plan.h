/* A scene's objects with every name resolved and every copy counted, but none placed yet. So a scene past the limits
 * is refused before it takes memory. */
#pragma once

#include "bench/scene/model.h"
#include "bench/scene/scene_keys.h"

typedef struct Plan Plan;

typedef struct {
    const ObjectKeys *keys;
    const Plan *group; /* or else the model */
    Model model;       /* a built-in shape is a model of one piece */
    uint32_t material; /* or NO_MATERIAL */
} PlanEntry;

struct Plan {
    const char *place; /* for messages: the file and the list's key */
    const ObjectKeys *list;
    PlanEntry *entries; /* those that place at least one object */
    size_t entry_count;
    double object_count, triangle_count; /* doubles, which no nesting overflows */
    uint32_t depth;                      /* of the groups within it */
};

/* Reads the scene's includes, models and textures. The plans live in the assets' scratch arena. */
bool plan_scene(Assets *assets, const SceneKeys *keys, Plan *world_plan, Plan *viewmodel_plan, Error *error);

/* Fills the world's objects. */
bool plan_place(Assets *assets, const Plan *world_plan, const Plan *viewmodel_plan, Error *error);
