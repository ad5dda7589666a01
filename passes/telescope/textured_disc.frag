#version 450
#include "passes/telescope/texture_mapping.glsl"

layout(early_fragment_tests) in;
layout(set = 1, binding = 0) uniform sampler2DArray lens_texture;
layout(location = 0) in vec3 projected_uv;
layout(location = 0) out vec4 result;

void main()
{
    // Only a part of the image was drawn.
    vec2 uv = clamp(projected_uv.xy / projected_uv.z, mapping.lowest_uv, mapping.highest_uv);
    result = vec4(textureLod(lens_texture, vec3(uv, 0), 0).rgb, 0);
}
