#include "passes/world/lighting.glsl"
#include "passes/world/material.glsl"

#include "passes/world/waves.glsl"

layout(location = 4) in vec2 mesh_uv;
layout(location = 5) in vec4 mesh_color;
layout(location = 6) in vec3 mesh_normal;

layout(location = 0) out vec4 from_eye_u;
layout(location = 1) out vec4 normal_v;
layout(location = 2) out vec4 color;

// Returns the vertex's position in frame space.
vec3 shade_vertex()
{
    vec3 position = on_swell(frame_position());

    // Cofactors carry normals through any scale or shear, with no inverse.
    vec3 x = frame_from_mesh[0].xyz, y = frame_from_mesh[1].xyz, z = frame_from_mesh[2].xyz;
    vec3 normal = normalize(mesh_normal * mat3(cross(y, z), cross(z, x), cross(x, y)));

    vec2 uv = mesh_uv * material.uv_scale;
    from_eye_u = vec4(position - CAMERA(position), uv.x);
    normal_v = vec4(HAS(VARIANT_MIRRORED) ? -normal : normal, uv.y);
    color = mesh_color * material.color;
    gl_Position = clip_position(position);
    return position;
}
