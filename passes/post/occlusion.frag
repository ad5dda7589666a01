#version 450
#include "passes/post/occlusion.glsl"
