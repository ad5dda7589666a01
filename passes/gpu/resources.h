/* Buffers and images. Each function gives a zeroed result or nullptr once the context has failed. */
#pragma once

#include "passes/gpu/context.h"

typedef enum { MEMORY_DEVICE, MEMORY_UPLOAD, MEMORY_READBACK, MEMORY_TRANSIENT } MemoryUse;

typedef struct {
    VkBuffer handle;
    uint8_t *mapped; /* for MEMORY_UPLOAD and MEMORY_READBACK; coherent */
} GpuBuffer;

GpuBuffer gpu_buffer_create(GpuContext *context, const char *label, size_t size, VkBufferUsageFlags usage,
                            MemoryUse memory);

typedef enum {
    IMAGE_TRANSIENT, /* lives within one render pass: on a tiled GPU, it never reaches memory */
    IMAGE_STORED,    /* kept after its pass, as an attachment */
    IMAGE_SAMPLED,   /* kept after its pass, for shaders to read */
    IMAGE_READ_BACK, /* kept after its pass, to be copied from */
    IMAGE_TEXTURE,   /* filled by a copy, with a full chain of mip levels */
} ImageUse;

typedef struct {
    const char *label;
    VkFormat format;
    uint32_t width, height, layers, samples;
    ImageUse use;
} ImageInfo;

struct GpuImage {
    ImageInfo info;
    VkImage handle;
    VkImageView view;         /* as an attachment */
    VkImageView sampled_view; /* a 2D array for attachments, 2D for textures */
    uint32_t levels;
    uint64_t memory_bytes;
    uint64_t written_bytes; /* by its latest pass */
    uint64_t counted_frame;
    GpuImage *next;
};

GpuImage *gpu_image_create(GpuContext *context, const ImageInfo *info);

/* Wraps an image that the caller owns. */
GpuImage *gpu_image_adopt(GpuContext *context, const ImageInfo *info, VkImage handle);

/* The one image that fits the description, made at the first call. */
GpuImage *gpu_attachment(GpuContext *context, const ImageInfo *info);

VkImageAspectFlags gpu_format_aspects(VkFormat format);

VkImageMemoryBarrier gpu_image_barrier(const GpuImage *image, VkImageLayout from, VkAccessFlags after, VkImageLayout to,
                                       VkAccessFlags before);

/* Copies the top level from the buffer, makes the others from it, and leaves all ready for shaders. */
void gpu_texture_fill(VkCommandBuffer commands, const GpuImage *texture, VkBuffer source, uint64_t offset);
