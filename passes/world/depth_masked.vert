#version 450
#include "passes/world/lighting.glsl"
#include "passes/world/material.glsl"
#include "passes/world/placement.glsl"

#include "passes/world/waves.glsl"

layout(location = 4) in vec2 mesh_uv;
layout(location = 5) in vec4 mesh_color;
layout(location = 0) out vec3 uv_alpha;

void main()
{
    uv_alpha = vec3(mesh_uv * material.uv_scale, mesh_color.a * material.color.a);
    gl_Position = clip_position(on_swell(frame_position()));
}
