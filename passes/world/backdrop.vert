#version 450
#include "passes/world/view.glsl"

#include "passes/world/backdrop_vertex.glsl"

void main()
{
    gl_Position = OFF_SCREEN;
    if (CAMERA(blind) == 0)
        place_backdrop();
}
