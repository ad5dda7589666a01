#version 450
#include "passes/world/material.glsl"

layout(set = 1, binding = 0) uniform sampler2D color_texture;
layout(location = 0) in vec3 uv_alpha;

void main()
{
    if (texture(color_texture, uv_alpha.xy).a * uv_alpha.z < material.alpha_cutoff)
        discard;
}
