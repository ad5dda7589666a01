#version 450
#include "passes/world/surface_fragment.glsl"

// For a mask whose depth is already down: see quirks.h. It still discards, or a decal's holes would cover its wall.
layout(early_fragment_tests) in;

void main()
{
    shade_masked_fragment();
}
