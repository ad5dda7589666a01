/* Pipelines, described by small plain structs and made at first use. */
#pragma once

#include "passes/gpu/context.h"

typedef struct {
    const char *name;
    const uint32_t *code;
    size_t size;
} Shader;

/* Depth is reversed, so nearer is greater. A decal is biased, so that it passes over a coplanar surface. */
typedef enum {
    DEPTH_OFF,
    DEPTH_TEST,
    DEPTH_TEST_EQUAL,
    DEPTH_TEST_AS_DECAL,
    DEPTH_TEST_AND_WRITE,
    DEPTH_OVERWRITE
} DepthMode;
typedef enum { STENCIL_OFF, STENCIL_MARK, STENCIL_INSIDE_MARK } StencilMode;
typedef enum { COLOR_REPLACE, COLOR_BLEND, COLOR_NONE } ColorMode; /* blending is premultiplied */
typedef enum { FACES_FRONT, FACES_BOTH } Faces;
typedef enum { INPUT_NONE, INPUT_POSITION, INPUT_UNLIT, INPUT_LIT } VertexInput; /* each fetches more of a Vertex */

typedef struct {
    const Shader *vertex;
    const Shader *fragment; /* optional */
    uint32_t variant;       /* VARIANT_ bits: specialisation constant 0 of both shaders */
    VertexInput input;
    Faces faces;
    DepthMode depth;
    StencilMode stencil;
    ColorMode color;
} PipelineState;

/* Render passes of one format can share pipelines. */
typedef struct {
    VkFormat color, depth; /* VK_FORMAT_UNDEFINED for none */
    uint32_t samples, layers;
} PassFormat;

/* VK_NULL_HANDLE once the context has failed. */
VkPipeline gpu_pipeline(GpuContext *context, const PipelineState *state, PassFormat format, VkRenderPass pass);
