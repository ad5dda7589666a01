layout(push_constant) uniform Material
{
    vec4 color;
    vec3 emissive;
    float alpha_cutoff;
    vec2 uv_scale;
    float metallic;
    float roughness;
    float wave_height_m;
    float wave_length_m;
}
material;
