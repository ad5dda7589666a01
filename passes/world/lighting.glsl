// What never changes in a world is specialised into its shaders: lavapipe 22.3 takes longer to read a uniform in a
// fragment shader than to do the arithmetic on it. The numbers are places in LightingConstants.
#define SCALAR(id, name) layout(constant_id = id) const float name = 0
#define VECTOR(id, name)      \
    SCALAR(id, name##_X);     \
    SCALAR(id + 1, name##_Y); \
    SCALAR(id + 2, name##_Z); \
    const vec3 name = vec3(name##_X, name##_Y, name##_Z)
VECTOR(1, TO_SUN);
VECTOR(4, SUN_COLOR);
VECTOR(7, AMBIENT_ABOVE);
VECTOR(10, AMBIENT_BELOW);
VECTOR(13, ZENITH);
VECTOR(16, HORIZON);
VECTOR(19, FOG_COLOR);
VECTOR(22, BACKGROUND);
VECTOR(25, SHADOW_ACROSS);
VECTOR(28, SHADOW_DOWN);
VECTOR(31, SHADOW_DEPTH);
SCALAR(34, CLOUDS);
SCALAR(35, FAR_M);
SCALAR(36, SHADOW_TEXELS);
SCALAR(37, NEAR_CASCADE_M);
SCALAR(38, FAR_CASCADE_M);

layout(set = 0, binding = 1) uniform Lighting
{
    vec3 shadow_origin;
    float wave_cycle;
    vec2 far_cascade_offset_m;
    vec2 origin_xz;
}
light;

const float PI = 3.14159265;

vec3 sky_gradient(float height)
{
    float low = 1 - clamp(height, 0, 1);
    return mix(ZENITH, HORIZON, low * low * low);
}
