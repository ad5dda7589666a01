#version 450
#include "passes/world/placement.glsl"

#include "passes/world/clipping.glsl"
#include "passes/world/surface_vertex.glsl"

void main()
{
    if (!rejected_as_blind())
        clip_to_window(vec4(shade_vertex(), 1));
}
