/* The sun, its shadow map, the sky and the fog. */
#pragma once

#include "passes/frame.h"

/* Before any pipeline is made. */
void lighting_specialise(GpuContext *context, const World *world);

/* What shaders sample for shadows. They name it even if the sun casts none: then it is one texel, never read. */
TextureBinding lighting_shadow_map(GpuContext *context, const Sun *sun);

/* Writes the frame's lighting block, and draws the shadow map if there is one. */
void lighting_record(Frame *frame);
