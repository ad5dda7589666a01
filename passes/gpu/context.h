/* The owner of every Vulkan object and allocation that a renderer makes.
 * The first failure sticks: later calls do nothing, so callers check `failed` once, at the end of their work. */
#pragma once

#include "passes/gpu.h"
#include "passes/gpu/quirks.h"

#include <stddef.h>
#include <stdint.h>

typedef struct Owned Owned;
typedef struct GpuImage GpuImage;
typedef struct CachedPass CachedPass;
typedef struct CachedPipeline CachedPipeline;
typedef struct CachedTextureSet CachedTextureSet;

enum { PIPELINE_BUCKETS = 256, SAMPLER_KINDS = 36, SHADER_CONSTANT_COUNT = 38 };

static inline size_t rounded_up(size_t size, size_t step)
{
    return (size + step - 1) / step * step;
}

typedef struct {
    Gpu gpu;
    bool failed;
    Error error;

    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkFormat depth_stencil_format;
    Quirks quirks;
    PFN_vkCmdDrawMultiEXT draw_multi;
    PFN_vkCmdDrawMultiIndexedEXT draw_multi_indexed;
    PFN_vkCreateRenderPass2KHR create_render_pass;
    PFN_vkSetDebugUtilsObjectNameEXT set_name;

    VkDescriptorSetLayout frame_layout, texture_layout;
    VkPipelineLayout pipeline_layout;
    VkDescriptorPool descriptor_pool;
    VkSampler samplers[SAMPLER_KINDS];
    float shader_constants[SHADER_CONSTANT_COUNT]; /* every pipeline's specialisation constants, from number 1 */

    /* Made at first use, which is in the rehearsal. */
    GpuImage *attachments;
    CachedPass *passes;
    CachedPipeline *pipelines[PIPELINE_BUCKETS];
    CachedPipeline *newest_pipelines; /* they are allocated PIPELINE_BUCKETS at a time */
    CachedTextureSet *texture_sets;
    uint32_t pipeline_count;

    uint64_t resident_bytes; /* all but attachments */
    Owned *owned;
} GpuContext;

void gpu_context_start(GpuContext *context, const Gpu *gpu);

/* Destroys all that the context owns, newest first. */
void gpu_context_end(GpuContext *context);

/* True if this call and all before it succeeded. */
bool gpu_succeeded(GpuContext *context, VkResult result, const char *what);

/* Zeroed host memory that the context owns. nullptr once the context has failed. */
void *gpu_allocate(GpuContext *context, size_t count, size_t size);
#define GPU_NEW(context, Type, count) ((Type *)gpu_allocate(context, count, sizeof(Type)))

/* Takes the outcome of a vkCreate call: owns and labels the object at `handle`, or fails. */
bool gpu_own(GpuContext *context, VkResult result, VkObjectType type, const void *handle, const char *label);

/* The same, for an object that was made with those callbacks. */
bool gpu_own_allocated(GpuContext *context, VkResult result, VkObjectType type, const void *handle,
                       const VkAllocationCallbacks *callbacks, const char *label);

bool gpu_format_has(const GpuContext *context, VkFormat format, VkFormatFeatureFlags features);
