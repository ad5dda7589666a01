// The first-person variant. A material takes it up by wrapping its clip position in first_person().
vec4 first_person(vec4 clip)
{
    if (!HAS(VARIANT_FIRST_PERSON))
        return clip;

    // Zoom about straight ahead, which a headset's lopsided frustum does not put in the middle of the image.
    vec2 ahead = -CAMERA(tangent_offset) / CAMERA(tangent_scale) * clip.w;
    clip.xy = ahead + (clip.xy - ahead) * view.first_person_zoom;

    // Squeeze depth toward the near plane. That plane stays where it is, and still clips.
    clip.z = mix(clip.z, clip.w, view.first_person_depth);
    return clip;
}
