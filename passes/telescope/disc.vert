#version 450
#include "passes/world/placement.glsl"

// Both in lens radii from the centre.
layout(location = 0) out vec2 on_lens;
layout(location = 1) out vec2 glint;

#include "passes/world/lighting.glsl"

const float DISC_RADII = 1.05;

void main()
{
    vec3 position = frame_position();
    on_lens = mesh_position.xy * DISC_RADII;

    // The glass is domed, so its highlight lies on the side that faces between the sky and the eye.
    vec3 halfway =
        normalize(TO_SUN + vec3(0, 1.5, 0)) + normalize(CAMERA(position) - vec4(0, 0, 0, 1) * frame_from_mesh);
    vec2 leaning = (mat3(frame_from_mesh) * halfway).xy;
    glint = 0.72 * leaning / max(length(leaning), 1e-9);
    gl_Position = clip_position(position);
}
