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
    vec4 stencil_bounds;
};

layout(set = 0, binding = 0) uniform View
{
    Camera cameras[2];
    float fog_density;
    float first_person_zoom;
    float first_person_depth;
}
view;

#define EYE_CHOOSER(type)                        \
    type of_this_eye(type left, type right)      \
    {                                            \
        return gl_ViewIndex == 0 ? left : right; \
    }
EYE_CHOOSER(float)
EYE_CHOOSER(vec2)
EYE_CHOOSER(vec3)
EYE_CHOOSER(vec4)
EYE_CHOOSER(mat3)
EYE_CHOOSER(mat4)
#define CAMERA(field)                                                                         \
    (HAS(VARIANT_READS_BOTH_EYES) ? of_this_eye(view.cameras[0].field, view.cameras[1].field) \
                                  : view.cameras[gl_ViewIndex].field)

// Multiview sends every draw to both eyes. A blind eye's matrix takes every vertex here, so its shader may stop.
const vec4 OFF_SCREEN = vec4(OFF_SCREEN_XYZW);
#define STOPS_EARLY (HAS(VARIANT_STOPS_EARLY) && CAMERA(blind) != 0)
