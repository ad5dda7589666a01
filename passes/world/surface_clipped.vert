#version 450
#include "passes/world/placement.glsl"

#include "passes/world/clipping.glsl"
#include "passes/world/surface_vertex.glsl"

void main()
{
    gl_Position = OFF_SCREEN;
    gl_ClipDistance = float[](1, 1, 1, 1, 1, 1, 1, 1);
    if (!STOPS_EARLY)
        clip_to_window(vec4(shade_vertex(), 1));
}
