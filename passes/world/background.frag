#version 450
#include "passes/world/lighting.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 result;

void main()
{
    result = vec4(BACKGROUND, 0);
}
