#version 450
#include "passes/telescope/texture_mapping.glsl"
#include "passes/world/placement.glsl"

layout(location = 0) out vec3 projected_uv;

void main()
{
    vec3 position = frame_position();
    projected_uv =
        vec4(position, 1) * (gl_ViewIndex == 0 ? mapping.texture_from_frame[0] : mapping.texture_from_frame[1]);
    gl_Position = clip_position(position);
}
