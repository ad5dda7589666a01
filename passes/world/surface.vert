#version 450
#include "passes/world/placement.glsl"

#include "passes/world/surface_vertex.glsl"

void main()
{
    shade_vertex();
}
