#version 450
#include "passes/world/view.glsl"

#include "passes/world/backdrop_vertex.glsl"
#include "passes/world/clipping.glsl"

void main()
{
    gl_Position = OFF_SCREEN;
    gl_ClipDistance = float[](1, 1, 1, 1, 1, 1, 1, 1);
    if (CAMERA(blind) == 0)
        clip_to_window(vec4(place_backdrop(), 0));
}
