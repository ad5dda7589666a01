layout(set = 0, binding = 1) uniform Lighting
{
    vec3 to_sun;
    float far_m;
    vec3 sun_color;
    float shadow_texels;
    vec3 ambient_above;
    float near_cascade_m;
    vec3 ambient_below;
    float far_cascade_m;
    vec3 zenith;
    float clouds;
    vec3 horizon;
    float wave_cycle;
    vec3 fog_color;
    vec3 background;
    mat3x4 sun_from_frame;
    vec2 far_cascade_offset_m;
    vec2 origin_xz;
}
light;

const float PI = 3.14159265;

vec3 sky_gradient(float height)
{
    float low = 1 - clamp(height, 0, 1);
    return mix(light.zenith, light.horizon, low * low * low);
}
