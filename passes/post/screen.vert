#version 450
#include "passes/world/view.glsl"

#include "passes/post/screen.glsl"

void main()
{
    gl_Position = vec4(screen_corner(), 0, 1);
}
