// Metallic-roughness shading under one sun and a sky, then fog.
#include "passes/world/view.glsl"

#include "passes/world/lighting.glsl"
#include "passes/world/material.glsl"

#include "passes/world/shadow.glsl"
#include "passes/world/waves.glsl"

layout(set = 1, binding = 0) uniform sampler2D color_texture;
layout(set = 1, binding = 1) uniform sampler2D metallic_roughness_texture;
layout(set = 1, binding = 2) uniform sampler2D normal_texture;
layout(set = 1, binding = 3) uniform sampler2D emissive_texture;
layout(set = 1, binding = 4) uniform sampler2D occlusion_texture;

layout(location = 0) in vec4 from_eye_u;
layout(location = 1) in vec4 normal_v;
layout(location = 2) in vec4 color;
layout(location = 0) out vec4 result;

#define UV vec2(from_eye_u.w, normal_v.w)
#define POSITION (CAMERA(position) + from_eye_u.xyz)

vec4 base_color()
{
    return HAS(VARIANT_COLOR_TEXTURE) ? color * texture(color_texture, UV) : color;
}

// The tangent frame comes from screen-space derivatives, so meshes need no tangents.
vec3 mapped_normal(vec3 normal)
{
    vec3 across = cross(dFdy(from_eye_u.xyz), normal), down = cross(normal, dFdx(from_eye_u.xyz));
    float handedness = sign(dot(dFdx(from_eye_u.xyz), across)) * (gl_FrontFacing ? 1 : -1);
    vec3 along_u = across * dFdx(UV).x + down * dFdy(UV).x;
    vec3 along_v = across * dFdx(UV).y + down * dFdy(UV).y;
    along_u *= handedness * inversesqrt(max(dot(along_u, along_u), 1e-36));
    along_v *= handedness * inversesqrt(max(dot(along_v, along_v), 1e-36));
    vec3 mapped = texture(normal_texture, UV).xyz * 2 - 1;
    return normalize(along_u * mapped.x - along_v * mapped.y + normal * mapped.z);
}

// A wave fades out as it nears the size of a pixel, where it could only alias.
vec2 wave_slope(vec4 wave, vec2 world_xz, float pixel_m)
{
    float length_m = wave.z * material.wave_length_m;
    float steepness = 2 * PI * wave.w * material.wave_height_m / length_m;
    return wave.xy * (steepness * cos(wave_phase(wave, world_xz)) * clamp(1 - 2.5 * pixel_m / length_m, 0, 1));
}

vec3 water_normal()
{
    vec2 world_xz = POSITION.xz + light.origin_xz;
    vec2 footprint = fwidth(from_eye_u.xz);
    float pixel_m = max(footprint.x, footprint.y);
    vec2 slope = wave_slope(SWELL[0], world_xz, pixel_m) + wave_slope(SWELL[1], world_xz, pixel_m) +
                 wave_slope(SWELL[2], world_xz, pixel_m);

    // The swell bends the ripples, which hides that they are straight.
    world_xz += slope * (0.35 * material.wave_length_m);
    slope += wave_slope(vec4(0.71, 0.71, 0.17, 0.08), world_xz, pixel_m) +
             wave_slope(vec4(-0.87, 0.5, 0.083, 0.035), world_xz, pixel_m);
    return normalize(vec3(-slope.x, 1, -slope.y));
}

vec3 ambient_from(vec3 direction)
{
    return mix(AMBIENT_BELOW, AMBIENT_ABOVE, 0.5 + 0.5 * direction.y);
}

// GGX, with Kelemen's visibility term and Schlick's Fresnel term.
vec3 sun_highlight(vec3 normal, vec3 to_eye, vec3 reflectance, float roughness)
{
    vec3 halfway = normalize(TO_SUN + to_eye);
    float facing = max(dot(normal, halfway), 0);
    float opening = max(dot(halfway, to_eye), 0.1);
    float alpha = max(roughness * roughness, 0.01);
    float spread = alpha / (facing * facing * (alpha * alpha - 1) + 1);
    float grazing = (1 - opening) * (1 - opening);
    return mix(reflectance, vec3(1), grazing * grazing * (1 - opening)) * (spread * spread / (4 * opening * opening));
}

// Returns the colour, and the share of it that came from all around.
vec4 lit_color(vec3 albedo, vec3 to_eye)
{
    vec3 smooth_normal = normalize(gl_FrontFacing ? normal_v.xyz : -normal_v.xyz);
    vec3 normal = HAS(VARIANT_WATER) ? water_normal() : smooth_normal;
    if (HAS(VARIANT_NORMAL_TEXTURE))
        normal = mapped_normal(normal);
    vec2 roughness_metallic = vec2(material.roughness, material.metallic);
    if (HAS(VARIANT_METALLIC_ROUGHNESS_TEXTURE))
        roughness_metallic *= texture(metallic_roughness_texture, UV).gb;
    float roughness = roughness_metallic.x;
    vec3 diffuse = albedo * (1 - roughness_metallic.y);
    vec3 reflectance = mix(vec3(0.04), albedo, roughness_metallic.y);

    float sunlight = max(dot(normal, TO_SUN), 0);
    if (HAS(VARIANT_SHADOWED) && sunlight > 0)
        sunlight *= sunlight_at(POSITION, smooth_normal);
    vec3 direct = (diffuse + sun_highlight(normal, to_eye, reflectance, roughness)) * SUN_COLOR * sunlight;

    vec3 mirrored = reflect(-to_eye, normal);
    vec3 sharp =
        mix(AMBIENT_BELOW, sky_gradient(mirrored.y), HAS(VARIANT_WATER) ? 1 : clamp(0.5 + 4 * mirrored.y, 0, 1));
    float grazing = 1 - clamp(dot(normal, to_eye), 0, 1);
    float fresnel = grazing * grazing * grazing * grazing * grazing * (1 - roughness) * (1 - roughness);
    vec3 ambient = mix(diffuse * ambient_from(normal), vec3(0), fresnel) +
                   mix(reflectance, vec3(1), fresnel) * mix(sharp, ambient_from(mirrored), roughness);
    if (HAS(VARIANT_OCCLUSION_TEXTURE))
        ambient *= texture(occlusion_texture, UV).r;

    vec3 glow = HAS(VARIANT_GLOWS) ? material.emissive : vec3(0);
    if (HAS(VARIANT_EMISSIVE_TEXTURE))
        glow *= texture(emissive_texture, UV).rgb;
    vec3 total = direct + ambient + glow;
    return vec4(min(total, 1), ambient.g / max(total.g, 1e-4));
}

void shade_fragment(vec4 base)
{
    float distance_m = length(from_eye_u.xyz);
    vec4 shaded = HAS(VARIANT_UNLIT) ? vec4(base.rgb, 0) : lit_color(base.rgb, from_eye_u.xyz / -distance_m);

    float kept = exp(-view.fog_density * distance_m);
    vec3 fogged = shaded.rgb * kept + FOG_COLOR * (1 - kept);
    float occludable = HAS(VARIANT_OCCLUDABLE) ? shaded.a * shaded.g * kept / max(fogged.g, 1e-4) : 0;
    result = HAS(VARIANT_BLENDED) ? vec4(fogged, 1) * base.a : vec4(fogged, occludable);
}

void shade_masked_fragment()
{
    // Shading comes first, since derivatives mean nothing once a neighbour has been discarded.
    vec4 base = base_color();
    shade_fragment(base);
    if (base.a < material.alpha_cutoff)
        discard;
}
