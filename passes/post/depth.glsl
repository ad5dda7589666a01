// Reads real distances back from a depth buffer that is shared out in slices.
#include "passes/world/view.glsl"

#ifdef DEPTH_HAS_SAMPLES
layout(set = 1, binding = 0) uniform sampler2DMSArray depth_buffer;
#define DEPTH_SIZE textureSize(depth_buffer)
#else
layout(set = 1, binding = 0) uniform sampler2DArray depth_buffer;
#define DEPTH_SIZE textureSize(depth_buffer, 0)
#endif

// Each vec4: 1 / distance = x * depth + y; z scales tangents; w is the layer.
layout(push_constant) uniform Slices
{
    vec4 world;
    vec4 viewmodel;
    vec4 cover;
    float viewmodel_start;
    float lens_start;
    float cover_start;
}
slices;

struct Depth {
    float distance_m;
    float fov_scale;
    float layer; // 1 for the world, -1 for the viewmodel, 0 for the lens
};

Depth depth_at(ivec2 pixel)
{
    float depth = texelFetch(depth_buffer, ivec3(pixel, gl_ViewIndex), 0).r;
    vec4 slice = depth > slices.cover_start       ? slices.cover
                 : depth >= slices.lens_start     ? vec4(0, 1, 1, 0)
                 : depth > slices.viewmodel_start ? slices.viewmodel
                                                  : slices.world;
    return Depth(1 / max(slice.x * depth + slice.y, 1e-4), slice.z, slice.w);
}
