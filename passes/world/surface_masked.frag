#version 450
#include "passes/world/surface_fragment.glsl"

void main()
{
    shade_masked_fragment();
}
