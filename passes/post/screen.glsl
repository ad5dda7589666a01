bool is_fence()
{
    return HAS(VARIANT_VIEW_FENCES) && gl_VertexIndex > 2;
}

// The corners of one triangle that covers the viewport.
vec2 screen_corner()
{
    return is_fence() ? vec2(0) : vec2(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1);
}
