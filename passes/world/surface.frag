#version 450
#include "passes/world/surface_fragment.glsl"

// Without this, SwiftShader shades fragments that the stencil test rejects.
layout(early_fragment_tests) in;

void main()
{
    shade_fragment(base_color());
}
