#version 450
#include "passes/world/view.glsl"

#include "passes/world/backdrop_vertex.glsl"
#include "passes/world/clipping.glsl"

void main()
{
    if (rejected_as_blind())
        return;
    place_backdrop();
    clip_to_window(vec4(direction, 0));
}
