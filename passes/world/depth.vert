#version 450
#include "passes/world/placement.glsl"

void main()
{
    gl_Position = clip_position(frame_position());
}
