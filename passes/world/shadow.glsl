layout(set = 0, binding = 2) uniform sampler2DArrayShadow shadow_map;

// 1 in the sun and 0 in shadow. The map has one level, so reading it within a branch is safe.
float sunlight_at(vec3 position, vec3 normal)
{
    float faded = smoothstep(0.72, 0.96, dot(position, position) / (FAR_CASCADE_M * FAR_CASCADE_M));
    if (faded == 1)
        return 1;

    mat3 axes = mat3(SHADOW_ACROSS, SHADOW_DOWN, SHADOW_DEPTH);
    vec3 at = light.shadow_origin + position * axes;
    bool is_far = max(abs(at.x), abs(at.y)) > 0.98 * NEAR_CASCADE_M;
    float half_m = is_far ? FAR_CASCADE_M : NEAR_CASCADE_M;
    float texel = 1 / SHADOW_TEXELS;

    // Stepping off the surface by the filter's reach keeps it from shadowing itself.
    at += normal * axes * (3.5 * half_m * texel);
    vec2 square = (at.xy + (is_far ? light.far_cascade_offset_m : vec2(0))) / half_m;
    vec4 tap = vec4(square * vec2(0.25, 0.5) + vec2(is_far ? 0.75 : 0.25, 0.5), 0, at.z + 1.5 / 65535);
    vec4 reach = vec4(0.25 * texel, 0.5 * texel, 0, 0);
    vec4 across = reach * vec4(1, -1, 0, 0);
    float lit = texture(shadow_map, tap + reach) + texture(shadow_map, tap - reach) +
                texture(shadow_map, tap + across) + texture(shadow_map, tap - across);
    return mix(0.25 * lit, 1, faded);
}
