// The corners of one triangle that covers the viewport.
vec2 screen_corner()
{
    return vec2(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1);
}
