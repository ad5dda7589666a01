#version 450
#include "passes/world/material.glsl"
#include "passes/world/view.glsl"

layout(set = 1, binding = 0) uniform sampler2D color_texture;
layout(location = 0) in vec3 uv_alpha;

// Whole quads, so that the rest keep their derivatives.
bool is_outside_stencil()
{
    vec2 quad = 2 * floor(gl_FragCoord.xy / 2);
    vec4 bounds = CAMERA(stencil_bounds);
    return any(lessThanEqual(vec4(quad + 2, bounds.zw), vec4(bounds.xy, quad)));
}

void main()
{
    if (HAS(VARIANT_STENCIL_BOUNDS) && is_outside_stencil())
        discard;
    if (texture(color_texture, uv_alpha.xy).a * uv_alpha.z < material.alpha_cutoff)
        discard;
}
