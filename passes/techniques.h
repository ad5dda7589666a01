/* The features that can be measured, and the techniques that each can be drawn with. */
#pragma once

#include "passes/world.h"

typedef enum { FEATURE_TELESCOPE, FEATURE_VIEWMODEL, FEATURE_COUNT } Feature;

/* Techniques are numbered within their feature. The first is the control. */
enum { TECHNIQUE_OFF = 0, TECHNIQUE_LIMIT = 32 };

typedef struct {
    const char *name;
    const char *summary;
    const char *omits; /* what it leaves out of the picture, to be shown beside its cost; or nullptr */
    bool is_default;
    bool is_reference; /* its picture has no known fault, so the others are judged against it */
} TechniqueInfo;

/* One technique for each feature. */
typedef struct {
    uint8_t of[FEATURE_COUNT];
} Techniques;

const char *feature_name(Feature feature);
bool world_has_feature(const World *world, Feature feature);

uint32_t technique_count(Feature feature);
const TechniqueInfo *technique_info(Feature feature, uint32_t technique);
uint8_t technique_reference(Feature feature);

/* The defaults, and `off` for a feature that the world lacks. */
Techniques techniques_default(const World *world);
