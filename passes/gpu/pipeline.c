#include "passes/gpu/pipeline.h"

#include "passes/world.h"
#include "passes/world/variants.h"

#include <string.h>

typedef struct {
    PipelineState state;
    PassFormat format;
} PipelineKey;

static_assert(sizeof(PipelineKey) == 2 * sizeof(void *) + 10 * sizeof(uint32_t),
              "no padding, since it is compared as bytes");

struct CachedPipeline {
    PipelineKey key;
    VkPipeline pipeline;
    CachedPipeline *next;
};

static const VkVertexInputBindingDescription mesh_bindings[] = {
    {0, sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX},
    {1, sizeof(Affine), VK_VERTEX_INPUT_RATE_INSTANCE},
};

static const VkVertexInputAttributeDescription mesh_attributes[] = {
    {0, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Affine, row[0])},
    {1, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Affine, row[1])},
    {2, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Affine, row[2])},
    {3, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
    {4, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(Vertex, uv)},
    {5, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Vertex, color)},
    {6, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, normal)},
};

static VkPipelineVertexInputStateCreateInfo vertex_input(VertexInput input)
{
    static const uint32_t attribute_counts[] = {
        [INPUT_NONE] = 0, [INPUT_POSITION] = 4, [INPUT_UNLIT] = 6, [INPUT_LIT] = COUNT_OF(mesh_attributes)};
    return (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = input == INPUT_NONE ? 0 : COUNT_OF(mesh_bindings),
        .pVertexBindingDescriptions = mesh_bindings,
        .vertexAttributeDescriptionCount = attribute_counts[input],
        .pVertexAttributeDescriptions = mesh_attributes,
    };
}

static VkPipelineDepthStencilStateCreateInfo depth_stencil(const PipelineState *state)
{
    bool marks = state->stencil == STENCIL_MARK;
    VkStencilOpState stencil = {.passOp = marks ? VK_STENCIL_OP_REPLACE : VK_STENCIL_OP_KEEP,
                                .compareOp = marks ? VK_COMPARE_OP_ALWAYS : VK_COMPARE_OP_EQUAL,
                                .compareMask = 1,
                                .writeMask = marks,
                                .reference = 1};
    return (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = state->depth != DEPTH_OFF,
        .depthWriteEnable = state->depth == DEPTH_TEST_AND_WRITE || state->depth == DEPTH_OVERWRITE,
        .depthCompareOp = state->depth == DEPTH_OVERWRITE    ? VK_COMPARE_OP_ALWAYS
                          : state->depth == DEPTH_TEST_EQUAL ? VK_COMPARE_OP_EQUAL
                                                             : VK_COMPARE_OP_GREATER_OR_EQUAL,
        .stencilTestEnable = state->stencil != STENCIL_OFF,
        .front = stencil,
        .back = stencil,
    };
}

/* Alpha holds the share of a pixel that ambient occlusion may darken, and a blended layer adds none. */
static VkPipelineColorBlendAttachmentState color_blend(ColorMode mode)
{
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = mode == COLOR_BLEND,
        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ZERO,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = mode == COLOR_NONE ? 0 : 0xf,
    };
}

static VkPipelineShaderStageCreateInfo shader_stage(GpuContext *context, const Shader *shader,
                                                    VkShaderStageFlagBits stage, const VkSpecializationInfo *constants)
{
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = shader->size, .pCode = shader->code};
    VkShaderModule module = VK_NULL_HANDLE;
    gpu_own(context, vkCreateShaderModule(context->gpu.device, &info, nullptr, &module), VK_OBJECT_TYPE_SHADER_MODULE,
            &module, shader->name);
    return (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = stage,
                                             .module = module,
                                             .pName = "main",
                                             .pSpecializationInfo = constants};
}

static VkPipeline create_pipeline(GpuContext *context, const PipelineState *state, PassFormat format, VkRenderPass pass)
{
    uint32_t words[1 + SHADER_CONSTANT_COUNT] = {state->variant};
    memcpy(words + 1, context->shader_constants, sizeof context->shader_constants);
    VkSpecializationMapEntry places[COUNT_OF(words)];
    for (uint32_t id = 0; id < COUNT_OF(words); id++)
        places[id] = (VkSpecializationMapEntry){id, id * (uint32_t)sizeof *words, sizeof *words};
    VkSpecializationInfo constants = {COUNT_OF(words), places, sizeof words, words};
    VkPipelineShaderStageCreateInfo stages[2] = {
        shader_stage(context, state->vertex, VK_SHADER_STAGE_VERTEX_BIT, &constants)};
    if (state->fragment)
        stages[1] = shader_stage(context, state->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, &constants);

    VkPipelineVertexInputStateCreateInfo input = vertex_input(state->input);
    VkPipelineDepthStencilStateCreateInfo tests = depth_stencil(state);
    VkPipelineColorBlendAttachmentState blend = color_blend(state->color);
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = state->fragment ? 2 : 1,
        .pStages = stages,
        .pVertexInputState = &input,
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){.sType =
                                                          VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                .cullMode = state->faces == FACES_BOTH ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT,
                .frontFace =
                    state->variant & VARIANT_MIRRORED ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
                .depthBiasEnable = state->depth == DEPTH_TEST_AS_DECAL,
                .depthBiasConstantFactor = 16,
                .depthBiasSlopeFactor = 0.5f,
                .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = (VkSampleCountFlagBits)format.samples},
        .pDepthStencilState = &tests,
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                   .attachmentCount = format.color != VK_FORMAT_UNDEFINED,
                                                   .pAttachments = &blend},
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                .dynamicStateCount = 2,
                .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}},
        .layout = context->pipeline_layout,
        .renderPass = pass,
    };
    VkPipeline pipeline = VK_NULL_HANDLE;
    if (context->failed)
        return pipeline;
    VkResult result =
        vkCreateGraphicsPipelines(context->gpu.device, context->gpu.pipeline_cache, 1, &info, nullptr, &pipeline);
    const char *label = state->fragment ? state->fragment->name : state->vertex->name;
    return gpu_own(context, result, VK_OBJECT_TYPE_PIPELINE, &pipeline, label) ? pipeline : VK_NULL_HANDLE;
}

static uint32_t bucket_of(const PipelineKey *key)
{
    const PipelineState *state = &key->state;
    uint64_t hash = (uintptr_t)state->vertex * 31 + (uintptr_t)state->fragment;
    hash = hash * 0x9e3779b97f4a7c15u + (state->variant << 12 ^ state->faces << 9 ^ state->depth << 6 ^
                                         state->stencil << 4 ^ key->format.samples << 1 ^ key->format.layers);
    return (uint32_t)(hash * 0x9e3779b97f4a7c15u >> 32) % PIPELINE_BUCKETS;
}

VkPipeline gpu_pipeline(GpuContext *context, const PipelineState *state, PassFormat format, VkRenderPass pass)
{
    PipelineKey key = {*state, format};
    CachedPipeline **bucket = &context->pipelines[bucket_of(&key)];
    for (const CachedPipeline *cached = *bucket; cached; cached = cached->next)
        if (memcmp(&cached->key, &key, sizeof key) == 0)
            return cached->pipeline;

    /* Allocated one by one, they would lie among the compiler's memory, each on a cold page of its own. */
    uint32_t place = context->pipeline_count % PIPELINE_BUCKETS;
    if (place == 0)
        context->newest_pipelines = GPU_NEW(context, CachedPipeline, PIPELINE_BUCKETS);
    if (context->failed)
        return VK_NULL_HANDLE;
    CachedPipeline *cached = &context->newest_pipelines[place];
    *cached = (CachedPipeline){key, create_pipeline(context, state, format, pass), *bucket};
    *bucket = cached;
    context->pipeline_count++;
    return cached->pipeline;
}
