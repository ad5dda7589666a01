#include "passes/post/depth.glsl"

// Occlusion, and the distance times the layer, for the blur.
layout(location = 0) out vec2 result;

const int SAMPLES = 8;
const float WORLD_RADIUS_M = 0.5;
const float VIEWMODEL_RADIUS_M = 0.05;
const float WIDEST_TANGENT = 0.15;
const float GOLDEN_ANGLE = 2.39996323;

ivec2 size;
vec2 tangent_per_pixel, first_tangent;

// In the eye's space, with the layer in w.
vec4 point_at(ivec2 pixel)
{
    pixel = clamp(pixel, ivec2(0), size - 1);
    Depth depth = depth_at(pixel);
    vec2 tangent = (first_tangent + vec2(pixel) * tangent_per_pixel) * depth.fov_scale;
    return vec4(vec3(tangent, -1) * depth.distance_m, depth.layer);
}

// Of the two neighbours, the one at the more similar depth is more likely on the same surface.
vec3 surface_step(vec4 center, ivec2 pixel, ivec2 offset)
{
    vec4 forward = point_at(pixel + offset) - center, backward = center - point_at(pixel - offset);
    bool can_advance = all(lessThan(pixel + offset, size)), can_retreat = all(greaterThanEqual(pixel, offset));
    bool advances = abs(forward.z) + abs(forward.w) < abs(backward.z) + abs(backward.w);
    return (advances && can_advance) || !can_retreat ? forward.xyz : backward.xyz;
}

void main()
{
    size = DEPTH_SIZE.xy;
    tangent_per_pixel = 2 * CAMERA(tangent_scale) / vec2(size);
    first_tangent = CAMERA(tangent_offset) - CAMERA(tangent_scale) + 0.5 * tangent_per_pixel;

    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 pixel = min(2 * texel, size - 1);
    vec4 center = point_at(pixel);
    vec3 facing = cross(surface_step(center, pixel, ivec2(0, 1)), surface_step(center, pixel, ivec2(1, 0)));
    vec3 normal = facing * inversesqrt(max(dot(facing, facing), 1e-36));

    float distance_m = -center.z;
    float radius_m = min(center.w < 0 ? VIEWMODEL_RADIUS_M : WORLD_RADIUS_M, WIDEST_TANGENT * distance_m);
    vec2 radius_pixels = radius_m / distance_m / (abs(tangent_per_pixel) * (center.w < 0 ? slices.viewmodel.z : 1));

    // The four texels of each 2x2 block turn the spiral differently, and the blur averages them.
    vec2 turn = (texel.x & 1) == 0 ? vec2(1, 0) : vec2(0, 1);
    turn = (texel.y & 1) == 0 ? turn : -turn;
    float occlusion = 0;
    for (int i = 0; i < SAMPLES; i++) {
        vec2 spiral = vec2(cos(GOLDEN_ANGLE * i), sin(GOLDEN_ANGLE * i)) * ((i + 0.7) / SAMPLES);
        vec2 offset = mat2(turn, -turn.y, turn.x) * spiral * radius_pixels;
        vec4 toward = point_at(pixel + ivec2(round(offset))) - center;
        float squared_m = dot(toward.xyz, toward.xyz);
        float elevation = dot(toward.xyz, normal) * inversesqrt(squared_m + 1e-3 * radius_m * radius_m);

        // The viewmodel's depth does not say where it is among the world's things, so neither darkens the other.
        float weight = toward.w == 0 ? clamp(1.5 - squared_m / (radius_m * radius_m), 0, 1) : 0;
        occlusion += max(elevation - 0.15, 0) * weight;
    }
    result = vec2(min(3.0 * occlusion / SAMPLES, 0.85), distance_m * center.w);
}
