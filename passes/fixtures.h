/* What the renderer adds to a world: the telescope's tube and lens, and the headset's hidden area. */
#pragma once

#include "passes/gpu/context.h"
#include "passes/renderer.h"

typedef struct {
    uint32_t tube_meshes; /* the first of them */
    uint32_t hidden_area; /* a mesh whose positions are tangent coordinates and an eye */
    Mesh fence;           /* see quirks.h */
    uint32_t tube_parts;  /* how many of the last objects are the tube's */
} Fixtures;

/* Points the world at larger copies of its arrays, which `scratch` owns, and appends to them. */
Fixtures fixtures_add(GpuContext *scratch, World *world, const HiddenArea hidden_areas[EYE_COUNT]);
