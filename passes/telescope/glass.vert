#version 450
#include "passes/world/placement.glsl"

// Both in lens radii from the centre.
layout(location = 0) out vec2 on_lens;
layout(location = 1) out vec2 glint;

#include "passes/telescope/lens_sizes.h"
#include "passes/world/lighting.glsl"

void main()
{
    // The glass is domed, so its highlight lies on the side that faces between the sky and the eye.
    vec3 halfway =
        normalize(TO_SUN + vec3(0, 1.5, 0)) + normalize(CAMERA(position) - vec4(0, 0, 0, 1) * frame_from_mesh);
    vec2 leaning = (mat3(frame_from_mesh) * halfway).xy;
    leaning = normalize(leaning + vec2(1e-9, 0));
    glint = GLASS_GLINT_RADII * leaning;

    // The ring has room for the highlight on its +X side. A reticle's disc stays as it is, or its hairs would shimmer.
    vec2 turned = HAS(VARIANT_RETICLE) ? mesh_position.xy : mat2(leaning, -leaning.y, leaning.x) * mesh_position.xy;
    on_lens = turned * LENS_DISC_RADII;
    gl_Position = clip_position(vec4(turned, 0, 1) * frame_from_mesh);
}
