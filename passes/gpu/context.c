#include "passes/gpu/context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef union {
    uint64_t bits;
    VkBuffer buffer;
    VkCommandPool command_pool;
    VkDescriptorPool descriptor_pool;
    VkDescriptorSetLayout set_layout;
    VkDeviceMemory memory;
    VkFence fence;
    VkFramebuffer framebuffer;
    VkImage image;
    VkImageView view;
    VkPipeline pipeline;
    VkPipelineLayout pipeline_layout;
    VkQueryPool query_pool;
    VkRenderPass render_pass;
    VkSampler sampler;
    VkSemaphore semaphore;
    VkShaderModule shader;
} Handle;

/* Host memory follows it, or it holds a Vulkan object. */
struct Owned {
    alignas(16) Owned *older;
    VkObjectType type;
    Handle handle;
    const VkAllocationCallbacks *callbacks;
};

static void destroy(VkDevice device, VkObjectType type, Handle handle, const VkAllocationCallbacks *callbacks)
{
    switch (type) {
    case VK_OBJECT_TYPE_BUFFER:
        vkDestroyBuffer(device, handle.buffer, callbacks);
        break;
    case VK_OBJECT_TYPE_COMMAND_POOL:
        vkDestroyCommandPool(device, handle.command_pool, callbacks);
        break;
    case VK_OBJECT_TYPE_DESCRIPTOR_POOL:
        vkDestroyDescriptorPool(device, handle.descriptor_pool, callbacks);
        break;
    case VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT:
        vkDestroyDescriptorSetLayout(device, handle.set_layout, callbacks);
        break;
    case VK_OBJECT_TYPE_DEVICE_MEMORY:
        vkFreeMemory(device, handle.memory, callbacks);
        break;
    case VK_OBJECT_TYPE_FENCE:
        vkDestroyFence(device, handle.fence, callbacks);
        break;
    case VK_OBJECT_TYPE_FRAMEBUFFER:
        vkDestroyFramebuffer(device, handle.framebuffer, callbacks);
        break;
    case VK_OBJECT_TYPE_IMAGE:
        vkDestroyImage(device, handle.image, callbacks);
        break;
    case VK_OBJECT_TYPE_IMAGE_VIEW:
        vkDestroyImageView(device, handle.view, callbacks);
        break;
    case VK_OBJECT_TYPE_PIPELINE:
        vkDestroyPipeline(device, handle.pipeline, callbacks);
        break;
    case VK_OBJECT_TYPE_PIPELINE_LAYOUT:
        vkDestroyPipelineLayout(device, handle.pipeline_layout, callbacks);
        break;
    case VK_OBJECT_TYPE_QUERY_POOL:
        vkDestroyQueryPool(device, handle.query_pool, callbacks);
        break;
    case VK_OBJECT_TYPE_RENDER_PASS:
        vkDestroyRenderPass(device, handle.render_pass, callbacks);
        break;
    case VK_OBJECT_TYPE_SAMPLER:
        vkDestroySampler(device, handle.sampler, callbacks);
        break;
    case VK_OBJECT_TYPE_SEMAPHORE:
        vkDestroySemaphore(device, handle.semaphore, callbacks);
        break;
    case VK_OBJECT_TYPE_SHADER_MODULE:
        vkDestroyShaderModule(device, handle.shader, callbacks);
        break;
    default:
        break;
    }
}

bool gpu_format_has(const GpuContext *context, VkFormat format, VkFormatFeatureFlags features)
{
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(context->gpu.physical_device, format, &properties);
    return (properties.optimalTilingFeatures & features) == features;
}

void gpu_context_start(GpuContext *context, const Gpu *gpu)
{
    *context = (GpuContext){.gpu = *gpu, .quirks = quirks_of(gpu->physical_device)};
    vkGetPhysicalDeviceProperties(gpu->physical_device, &context->properties);
    vkGetPhysicalDeviceMemoryProperties(gpu->physical_device, &context->memory);

    /* Vulkan promises one of the two. Reversed depth is at its best in floats. */
    bool has_float =
        gpu_format_has(context, VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT);
    context->depth_stencil_format = has_float ? VK_FORMAT_D32_SFLOAT_S8_UINT : VK_FORMAT_D24_UNORM_S8_UINT;

    context->create_render_pass =
        (PFN_vkCreateRenderPass2KHR)vkGetDeviceProcAddr(gpu->device, "vkCreateRenderPass2KHR");
    context->draw_multi = (PFN_vkCmdDrawMultiEXT)vkGetDeviceProcAddr(gpu->device, "vkCmdDrawMultiEXT");
    context->draw_multi_indexed =
        (PFN_vkCmdDrawMultiIndexedEXT)vkGetDeviceProcAddr(gpu->device, "vkCmdDrawMultiIndexedEXT");
    if (!context->create_render_pass || (context->quirks.needs_view_fences && !context->draw_multi))
        gpu_succeeded(context, VK_ERROR_EXTENSION_NOT_PRESENT, "use a device made without gpu_requirements()");
    if (gpu->debug_labels)
        context->set_name =
            (PFN_vkSetDebugUtilsObjectNameEXT)vkGetInstanceProcAddr(gpu->instance, "vkSetDebugUtilsObjectNameEXT");
}

void gpu_context_end(GpuContext *context)
{
    while (context->owned) {
        Owned *owned = context->owned;
        context->owned = owned->older;
        destroy(context->gpu.device, owned->type, owned->handle, owned->callbacks);
        free(owned);
    }
}

bool gpu_succeeded(GpuContext *context, VkResult result, const char *what)
{
    context->failed = context->failed || !gpu_check(result, what, &context->error);
    return !context->failed;
}

void *gpu_allocate(GpuContext *context, size_t count, size_t size)
{
    Owned *owned = context->failed ? nullptr : calloc(1, sizeof *owned + count * size);
    if (!owned) {
        gpu_succeeded(context, VK_ERROR_OUT_OF_HOST_MEMORY, "prepare the renderer");
        return nullptr;
    }
    owned->older = context->owned;
    context->owned = owned;
    return owned + 1;
}

bool gpu_own(GpuContext *context, VkResult result, VkObjectType type, const void *handle, const char *label)
{
    return gpu_own_allocated(context, result, type, handle, nullptr, label);
}

bool gpu_own_allocated(GpuContext *context, VkResult result, VkObjectType type, const void *handle,
                       const VkAllocationCallbacks *callbacks, const char *label)
{
    if (result != VK_SUCCESS) {
        char what[128];
        snprintf(what, sizeof what, "create the %s", label);
        return gpu_succeeded(context, result, what);
    }
    Handle made;
    memcpy(&made, handle, sizeof made);
    if (!gpu_allocate(context, 0, 0)) {
        destroy(context->gpu.device, type, made, callbacks);
        return false;
    }
    context->owned->type = type;
    context->owned->handle = made;
    context->owned->callbacks = callbacks;
    if (context->set_name)
        context->set_name(context->gpu.device,
                          &(VkDebugUtilsObjectNameInfoEXT){.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                                           .objectType = type,
                                                           .objectHandle = made.bits,
                                                           .pObjectName = label});
    return true;
}
