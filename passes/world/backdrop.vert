#version 450
#include "passes/world/view.glsl"

#include "passes/world/backdrop_vertex.glsl"

void main()
{
    place_backdrop();
}
