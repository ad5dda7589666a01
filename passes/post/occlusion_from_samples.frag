#version 450
#define DEPTH_HAS_SAMPLES
#include "passes/post/occlusion.glsl"
