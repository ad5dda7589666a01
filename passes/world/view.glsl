#extension GL_EXT_multiview : require
#include "passes/world/variants.h"

layout(constant_id = 0) const uint VARIANT = 0u;
#define HAS(bit) ((VARIANT & (bit)) != 0u)

struct Camera {
    mat4 clip_from_frame;
    vec3 position;
    float blind;
    vec2 tangent_scale;
    vec2 tangent_offset;
    mat3 axes;
    vec4 clip_planes[8];
};

layout(set = 0, binding = 0) uniform View
{
    Camera cameras[2];
    float fog_density;
    float occlusion_share;
    float first_person_zoom;
    float first_person_depth;
}
view;

// Software drivers read an array lane by lane unless the index is a constant.
#define CAMERA(field) (gl_ViewIndex == 0 ? view.cameras[0].field : view.cameras[1].field)

// Multiview sends every draw to both eyes. An eye that cannot see the view puts each vertex here and stops.
#define IS_BLIND (HAS(VARIANT_SKIPS_BLIND_EYE) && CAMERA(blind) != 0)
const vec4 OFF_SCREEN = vec4(2, 2, 0, 1);
