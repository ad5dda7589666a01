#version 450
#include "passes/world/lighting.glsl"
#include "passes/world/view.glsl"

layout(early_fragment_tests) in;
layout(location = 0) in vec3 direction;
layout(location = 0) out vec4 result;

// Fog lies this deep above the camera, so the sky shows overhead and not at the horizon.
const float FOG_DEPTH_M = 60;

float value_noise(vec2 at)
{
    uvec2 cell = uvec2(ivec2(floor(at)));
    uvec4 hash = (cell.x + uvec4(0, 1, 0, 1)) * 0x9e3779b1u ^ (cell.y + uvec4(0, 0, 1, 1)) * 0x85ebca6bu;
    vec4 corners = vec4(ivec4((hash ^ hash >> 15) * 0x2c1b3c6du >> 16)) / 65535;
    vec2 within = smoothstep(0, 1, fract(at));
    vec2 rows = mix(corners.xz, corners.yw, within.x);
    return mix(rows.x, rows.y, within.y);
}

vec3 with_clouds(vec3 color, vec3 toward)
{
    vec2 overhead = 2.2 * toward.xz / (max(toward.y, 0) + 0.18);
    float density =
        0.55 * value_noise(overhead) + 0.3 * value_noise(2.3 * overhead.yx) + 0.15 * value_noise(5.7 * overhead);
    float excess = density - (0.8 - 0.6 * CLOUDS);
    vec3 cloud = min(mix(HORIZON, SUN_COLOR + AMBIENT_ABOVE, 0.6), 1) * (1 - 0.7 * max(excess - 0.12, 0));
    return mix(color, cloud, smoothstep(0, 0.22, excess) * smoothstep(0, 0.12, toward.y));
}

void main()
{
    vec3 toward = normalize(direction);
    float off_sun = 1 - dot(toward, TO_SUN);
    vec3 color = sky_gradient(toward.y) + SUN_COLOR * (0.0004 / (off_sun + 0.0003) + 0.01 / (off_sun + 0.08));
    if (HAS(VARIANT_CLOUDS))
        color = with_clouds(min(color, 1), toward);

    float path_m = min(FAR_M, FOG_DEPTH_M / max(toward.y, 1e-6));
    result = vec4(mix(FOG_COLOR, min(color, 1), exp(-view.fog_density * path_m)), 0);
}
