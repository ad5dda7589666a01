/* What a technique is: a name, and the points in a frame at which it acts. Every hook is optional. */
#pragma once

#include "passes/techniques.h"

typedef struct Frame Frame;
typedef struct Lens Lens;

typedef void LensHook(Frame *frame, const Lens *lens);

/* The hooks run only while the telescope is open and an eye may see its lens. */
typedef struct {
    TechniqueInfo info;
    LensHook *before_passes; /* outside any render pass, after the shadow map */
    LensHook *before_opaque; /* first in the pass that holds the tube */
    LensHook *after_opaque;  /* after that pass's opaque surfaces and sky, before its blended surfaces */
    bool draws_rim;          /* a hook calls draw_rim, so the rim is left out of the tube */
} TelescopeTechnique;

typedef struct {
    TechniqueInfo info;
    /* Sets up frame->viewmodel_view, which starts as a copy of the world's view. Without it, nothing is drawn. */
    void (*place)(Frame *frame);
    /* With this, the viewmodel is left out of the main pass and the shadow map, and this draws it last of all. */
    void (*overlay)(Frame *frame);
} ViewmodelTechnique;

const TelescopeTechnique *telescope_technique(uint32_t technique);
const ViewmodelTechnique *viewmodel_technique(uint32_t technique);
