#version 450
#include "passes/post/composite.glsl"
