#version 450
#include "passes/world/surface_fragment.glsl"

// surface.frag without early tests: see quirks.h.
void main()
{
    shade_fragment(base_color());
}
