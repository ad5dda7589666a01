#include "passes/post/screen.glsl"

layout(location = 0) out vec3 direction;

vec3 place_backdrop()
{
    direction = CAMERA(axes) * vec3(screen_corner() * CAMERA(tangent_scale) + CAMERA(tangent_offset), -1);
    gl_Position = vec4(screen_corner(), 0, 1);
    return direction;
}
