// A direction, a wavelength as a share of the material's, and a height as a share of its.
const vec4 SWELL[3] = {vec4(0.94, 0.34, 1, 0.5), vec4(0.45, -0.89, 0.61, 0.3), vec4(-0.26, 0.97, 0.37, 0.2)};

// Each wave runs at its speed in deep water, rounded to a whole number of turns in the 600 s of wave_cycle.
float wave_phase(vec4 wave, vec2 world_xz)
{
    float length_m = wave.z * material.wave_length_m;
    float turns = floor(600 * sqrt(9.81 / (2 * PI * length_m)));
    return 2 * PI * fract(dot(wave.xy, world_xz) / length_m - turns * light.wave_cycle);
}

float wave_height_m(vec2 world_xz)
{
    return material.wave_height_m *
           (SWELL[0].w * sin(wave_phase(SWELL[0], world_xz)) + SWELL[1].w * sin(wave_phase(SWELL[1], world_xz)) +
            SWELL[2].w * sin(wave_phase(SWELL[2], world_xz)));
}

vec3 on_swell(vec3 position)
{
    if (HAS(VARIANT_WATER))
        position.y += wave_height_m(position.xz + light.origin_xz);
    return position;
}
