#version 450
#include "passes/world/placement.glsl"

void main()
{
    bool for_this_eye = int(mesh_position.z) == gl_ViewIndex && !is_fence();
    gl_Position =
        vec4(for_this_eye ? (mesh_position.xy - CAMERA(tangent_offset)) / CAMERA(tangent_scale) : vec2(0), 1, 1);
}
