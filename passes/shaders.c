#include "passes/shaders.h"

#include "shader_definitions.inc"
