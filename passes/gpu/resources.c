#include "passes/gpu/resources.h"

#include <string.h>

#define HOST_COHERENT (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

static const struct {
    VkMemoryPropertyFlags required, preferred;
} memory_flags[] = {
    [MEMORY_DEVICE] = {0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
    [MEMORY_UPLOAD] = {HOST_COHERENT, 0},
    [MEMORY_READBACK] = {HOST_COHERENT, VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
    [MEMORY_TRANSIENT] = {0, VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT},
};

static uint32_t memory_type(const GpuContext *context, uint32_t allowed_types, VkMemoryPropertyFlags flags)
{
    for (uint32_t type = 0; type < context->memory.memoryTypeCount; type++)
        if ((allowed_types >> type & 1) && (context->memory.memoryTypes[type].propertyFlags & flags) == flags)
            return type;
    return UINT32_MAX;
}

static VkDeviceMemory allocate(GpuContext *context, const char *label, VkMemoryRequirements needs, MemoryUse use)
{
    VkMemoryPropertyFlags required = memory_flags[use].required;
    uint32_t type = memory_type(context, needs.memoryTypeBits, required | memory_flags[use].preferred);
    if (type == UINT32_MAX && use == MEMORY_TRANSIENT)
        type = memory_type(context, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    if (type == UINT32_MAX)
        type = memory_type(context, needs.memoryTypeBits, required);

    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = type};
    VkDeviceMemory memory;
    VkResult result = vkAllocateMemory(context->gpu.device, &info, nullptr, &memory);
    return gpu_own(context, result, VK_OBJECT_TYPE_DEVICE_MEMORY, &memory, label) ? memory : VK_NULL_HANDLE;
}

GpuBuffer gpu_buffer_create(GpuContext *context, const char *label, size_t size, VkBufferUsageFlags usage,
                            MemoryUse memory_use)
{
    VkDevice device = context->gpu.device;
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size ? size : 1, .usage = usage};
    VkBuffer buffer;
    if (!gpu_own(context, vkCreateBuffer(device, &info, nullptr, &buffer), VK_OBJECT_TYPE_BUFFER, &buffer, label))
        return (GpuBuffer){};

    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    VkDeviceMemory memory = allocate(context, label, needs, memory_use);
    void *mapped = nullptr;
    if (memory && gpu_succeeded(context, vkBindBufferMemory(device, buffer, memory, 0), "bind a buffer's memory") &&
        memory_use != MEMORY_DEVICE)
        gpu_succeeded(context, vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");
    context->resident_bytes += needs.size;
    return context->failed ? (GpuBuffer){} : (GpuBuffer){buffer, mapped};
}

VkImageAspectFlags gpu_format_aspects(VkFormat format)
{
    if (format == VK_FORMAT_D32_SFLOAT_S8_UINT || format == VK_FORMAT_D24_UNORM_S8_UINT)
        return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    return format == VK_FORMAT_D16_UNORM ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

static VkImageView create_view(GpuContext *context, const GpuImage *image, VkImageAspectFlags aspects)
{
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = image->info.use == IMAGE_TEXTURE ? VK_IMAGE_VIEW_TYPE_2D : VK_IMAGE_VIEW_TYPE_2D_ARRAY,
        .format = image->info.format,
        .subresourceRange = {aspects, 0, image->levels, 0, image->info.layers},
    };
    VkImageView view = VK_NULL_HANDLE;
    if (!context->failed)
        gpu_own(context, vkCreateImageView(context->gpu.device, &info, nullptr, &view), VK_OBJECT_TYPE_IMAGE_VIEW,
                &view, image->info.label);
    return view;
}

static uint32_t level_count(const ImageInfo *info)
{
    return info->use == IMAGE_TEXTURE ? 32 - (uint32_t)__builtin_clz(info->width | info->height) : 1;
}

GpuImage *gpu_image_adopt(GpuContext *context, const ImageInfo *info, VkImage handle)
{
    GpuImage *image = GPU_NEW(context, GpuImage, 1);
    if (!image)
        return nullptr;
    *image = (GpuImage){.info = *info, .handle = handle, .levels = level_count(info)};
    VkImageAspectFlags aspects = gpu_format_aspects(info->format);
    image->view = create_view(context, image, aspects);
    bool depth_alone = info->use == IMAGE_SAMPLED && (aspects & VK_IMAGE_ASPECT_STENCIL_BIT);
    image->sampled_view = depth_alone ? create_view(context, image, VK_IMAGE_ASPECT_DEPTH_BIT) : image->view;
    return context->failed ? nullptr : image;
}

static VkImageUsageFlags image_usage(const GpuContext *context, const ImageInfo *info)
{
    static const VkImageUsageFlags usages[] = {
        [IMAGE_TRANSIENT] = VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT,
        [IMAGE_SAMPLED] = VK_IMAGE_USAGE_SAMPLED_BIT,
        [IMAGE_READ_BACK] = VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        [IMAGE_TEXTURE] =
            VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    if (info->use == IMAGE_TEXTURE)
        return usages[info->use];
    bool is_color = gpu_format_aspects(info->format) == VK_IMAGE_ASPECT_COLOR_BIT;
    bool resolved_into = context->quirks.resolves_whole_image && info->use == IMAGE_SAMPLED;
    return usages[info->use] | (resolved_into ? VK_IMAGE_USAGE_TRANSFER_DST_BIT : 0) |
           (is_color ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
}

static bool device_can_make(GpuContext *context, const ImageInfo *info)
{
    const char *device = context->properties.deviceName;
    VkImageFormatProperties limits;
    if (vkGetPhysicalDeviceImageFormatProperties(context->gpu.physical_device, info->format, VK_IMAGE_TYPE_2D,
                                                 VK_IMAGE_TILING_OPTIMAL, image_usage(context, info), 0,
                                                 &limits) != VK_SUCCESS)
        return error_set(&context->error, ERROR_DEVICE, "%s lacks the format of the %s (VkFormat %d)", device,
                         info->label, info->format);
    if (info->width > limits.maxExtent.width || info->height > limits.maxExtent.height)
        return error_set(&context->error, ERROR_DEVICE, "the %s is %ux%u, but %s takes at most %ux%u", info->label,
                         info->width, info->height, device, limits.maxExtent.width, limits.maxExtent.height);
    if (!(limits.sampleCounts & info->samples) || (info->samples & (info->samples - 1)))
        return error_set(&context->error, ERROR_DEVICE, "%s has no %ux MSAA; every device has 1 and 4", device,
                         info->samples);
    return true;
}

GpuImage *gpu_image_create(GpuContext *context, const ImageInfo *info)
{
    context->failed = context->failed || !device_can_make(context, info);
    if (context->failed)
        return nullptr;

    VkDevice device = context->gpu.device;
    VkImageCreateInfo create = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = info->format,
        .extent = {info->width, info->height, 1},
        .mipLevels = level_count(info),
        .arrayLayers = info->layers,
        .samples = (VkSampleCountFlagBits)info->samples,
        .usage = image_usage(context, info),
    };
    VkImage handle;
    if (!gpu_own(context, vkCreateImage(device, &create, nullptr, &handle), VK_OBJECT_TYPE_IMAGE, &handle, info->label))
        return nullptr;

    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, handle, &needs);
    MemoryUse use = info->use == IMAGE_TRANSIENT ? MEMORY_TRANSIENT : MEMORY_DEVICE;
    VkDeviceMemory memory = allocate(context, info->label, needs, use);
    if (memory)
        gpu_succeeded(context, vkBindImageMemory(device, handle, memory, 0), "bind an image's memory");

    GpuImage *image = gpu_image_adopt(context, info, handle);
    bool on_tile_only = use == MEMORY_TRANSIENT && memory_type(context, needs.memoryTypeBits,
                                                               VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT) != UINT32_MAX;
    if (info->use == IMAGE_TEXTURE)
        context->resident_bytes += needs.size;
    else if (image && !on_tile_only)
        image->memory_bytes = needs.size;
    return image;
}

GpuImage *gpu_attachment(GpuContext *context, const ImageInfo *info)
{
    for (GpuImage *image = context->attachments; image; image = image->next) {
        const ImageInfo *has = &image->info;
        if (has->format == info->format && has->width == info->width && has->height == info->height &&
            has->layers == info->layers && has->samples == info->samples && has->use == info->use &&
            strcmp(has->label, info->label) == 0)
            return image;
    }
    GpuImage *image = gpu_image_create(context, info);
    if (image) {
        image->next = context->attachments;
        context->attachments = image;
    }
    return image;
}

VkImageMemoryBarrier gpu_image_barrier(const GpuImage *image, VkImageLayout from, VkAccessFlags after, VkImageLayout to,
                                       VkAccessFlags before)
{
    return (VkImageMemoryBarrier){
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = after,
        .dstAccessMask = before,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = {gpu_format_aspects(image->info.format), 0, image->levels, 0, image->info.layers},
    };
}

static VkOffset3D level_size(const GpuImage *texture, uint32_t level)
{
    int32_t width = (int32_t)(texture->info.width >> level);
    int32_t height = (int32_t)(texture->info.height >> level);
    return (VkOffset3D){width ? width : 1, height ? height : 1, 1};
}

void gpu_texture_fill(VkCommandBuffer commands, const GpuImage *texture, VkBuffer source, uint64_t offset)
{
    const VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageLayout readable = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkPipelineStageFlags copying = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkPipelineStageFlags shading = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;

    VkImageMemoryBarrier barrier =
        gpu_image_barrier(texture, VK_IMAGE_LAYOUT_UNDEFINED, 0, writable, VK_ACCESS_TRANSFER_WRITE_BIT);
    vkCmdPipelineBarrier(commands, shading, copying, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    vkCmdCopyBufferToImage(commands, source, texture->handle, writable, 1,
                           &(VkBufferImageCopy){.bufferOffset = offset,
                                                .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                                .imageExtent = {texture->info.width, texture->info.height, 1}});
    for (uint32_t level = 0; level < texture->levels; level++) {
        barrier =
            gpu_image_barrier(texture, writable, VK_ACCESS_TRANSFER_WRITE_BIT, readable, VK_ACCESS_TRANSFER_READ_BIT);
        barrier.subresourceRange.baseMipLevel = level;
        barrier.subresourceRange.levelCount = 1;
        vkCmdPipelineBarrier(commands, copying, copying, 0, 0, nullptr, 0, nullptr, 1, &barrier);
        VkImageBlit halve = {.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                             .srcOffsets[1] = level_size(texture, level),
                             .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level + 1, 0, 1},
                             .dstOffsets[1] = level_size(texture, level + 1)};
        if (level + 1 < texture->levels)
            vkCmdBlitImage(commands, texture->handle, readable, texture->handle, writable, 1, &halve, VK_FILTER_LINEAR);
    }
    barrier =
        gpu_image_barrier(texture, readable, 0, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_ACCESS_SHADER_READ_BIT);
    vkCmdPipelineBarrier(commands, copying, shading, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}
