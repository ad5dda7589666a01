#include "passes/post/depth.glsl"

layout(set = 1, binding = 1) uniform sampler2DArray color_buffer;
layout(set = 1, binding = 2) uniform sampler2DArray occlusion_buffer;
layout(location = 0) out vec4 result;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Depth depth = depth_at(pixel);
    ivec2 last = textureSize(occlusion_buffer, 0).xy - 1;

    // Only texels of the same layer and at nearly the same distance count, so no dark fringe crosses an edge.
    vec2 sum = vec2(0, 1e-3);
    for (int i = 0; i < 4; i++) {
        ivec2 texel = min(pixel / 2 + ivec2(i & 1, i >> 1), last);
        vec2 found = texelFetch(occlusion_buffer, ivec3(texel, gl_ViewIndex), 0).rg;
        float weight = max(1 - 8 * abs(found.y * depth.layer / depth.distance_m - 1), 0);
        sum += vec2(found.x, 1) * weight;
    }
    vec4 color = texelFetch(color_buffer, ivec3(pixel, gl_ViewIndex), 0);
    result = vec4(color.rgb * (1 - color.a * sum.x / sum.y), 1);
}
