/* Every shader under passes/, compiled by the build: NAME.vert is `shader_NAME_vert`, and NAME.frag `shader_NAME_frag`.
 */
#pragma once

#include "passes/gpu/pipeline.h"

#include "shader_declarations.inc"
