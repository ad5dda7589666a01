layout(push_constant) uniform Mapping
{
    mat3x4 texture_from_frame[2];
    vec2 lowest_uv;
    vec2 highest_uv;
}
mapping;
