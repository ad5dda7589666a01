#version 450
#include "passes/telescope/lens_sizes.h"
#include "passes/world/lighting.glsl"
#include "passes/world/view.glsl"

layout(early_fragment_tests) in;
layout(location = 0) in vec2 on_lens;
layout(location = 1) in vec2 glint;
layout(location = 0) out vec4 result;

// Fine hairs that thicken into posts, and never grow thinner than a pixel.
float reticle()
{
    vec2 pixel = fwidth(on_lens);
    vec2 width = max(mix(vec2(0.004), vec2(0.014), step(0.45, abs(on_lens.yx))), 0.5 * pixel);
    vec2 covered = clamp((width - abs(on_lens)) / pixel + 0.5, 0, 1);
    return max(covered.x, covered.y);
}

void main()
{
    float radius_squared = dot(on_lens, on_lens);
    float vignette = 0.5 * smoothstep(GLASS_VIGNETTE_RADII * GLASS_VIGNETTE_RADII, 1, radius_squared);
    vec2 from_glint = on_lens - glint;
    float radial = dot(from_glint, glint) * (1 / (GLASS_GLINT_RADII * GLASS_GLINT_REACH_RADII));
    float highlight = 0.2 - 0.2 * smoothstep(0, 1, 9 * dot(from_glint, from_glint) + radial * radial);

    result = vec4(min(SUN_COLOR + AMBIENT_ABOVE, 1) * highlight, vignette + highlight * (1 - vignette));
    if (HAS(VARIANT_RETICLE))
        result = mix(result, vec4(0, 0, 0, 1), reticle());
    // The disc's margin belongs under the rim.
    result *= radius_squared < 1.06 ? 1 : 0;
}
