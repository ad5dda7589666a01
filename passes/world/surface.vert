#version 450
#include "passes/world/placement.glsl"

#include "passes/world/surface_vertex.glsl"

void main()
{
    gl_Position = OFF_SCREEN;
    if (!STOPS_EARLY)
        shade_vertex();
}
