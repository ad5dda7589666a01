// From a mesh's vertex to clip space.
#include "passes/world/view.glsl"

#include "passes/viewmodel/first_person.glsl"

layout(location = 0) in mat3x4 frame_from_mesh;
layout(location = 3) in vec3 mesh_position;

// Draws of one mesh by different pipelines must meet in depth.
invariant gl_Position;

bool is_fence()
{
    return HAS(VARIANT_VIEW_FENCES) && max(mesh_position.x, frame_from_mesh[0].w) > 1e37;
}

vec3 frame_position()
{
    return vec4(mesh_position, 1) * frame_from_mesh;
}

vec4 clip_position(vec3 position)
{
    vec4 clip = first_person(CAMERA(clip_from_frame) * vec4(position, 1));
    if (HAS(VARIANT_NONZERO_W)) {
        float least = 5e-5 * (abs(clip.x) + abs(clip.y));
        clip.w = abs(clip.w) < least ? least : clip.w;
    }
    return is_fence() ? vec4(0, 0, 0.5, 1) : clip;
}
