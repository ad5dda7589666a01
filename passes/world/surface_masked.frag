#version 450
#include "passes/world/surface_fragment.glsl"

void main()
{
    // Shading comes first, since derivatives mean nothing once a neighbour has been discarded.
    vec4 base = base_color();
    shade_fragment(base);
    if (base.a < material.alpha_cutoff)
        discard;
}
