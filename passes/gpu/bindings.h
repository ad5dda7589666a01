/* What shaders read. All pipelines share one layout: set 0 holds the view, the lighting and the shadow map,
 * set 1 holds a draw's textures, and push constants hold the rest. */
#pragma once

#include "passes/gpu/resources.h"
#include "passes/world.h"

enum { PUSH_CONSTANT_BYTES = 128, UNIFORM_BLOCK_BYTES = 768 };

typedef struct {
    Wrap wrap_u, wrap_v;
    enum { FILTER_LINEAR, FILTER_NEAREST_MAGNIFIED, FILTER_NEAREST, FILTER_SHADOW, FILTER_COUNT } filter;
} Sampling;

typedef struct {
    const GpuImage *image; /* nullptr for a slot, other than the first, that the shaders do not name */
    Sampling sampling;
} TextureBinding;

void gpu_bindings_start(GpuContext *context, uint32_t material_set_count);

VkDescriptorSet gpu_frame_set_create(GpuContext *context, VkBuffer uniforms, TextureBinding shadow_map);
VkDescriptorSet gpu_texture_set_create(GpuContext *context, const TextureBinding bindings[TEXTURE_SLOT_COUNT]);

/* The same for attachments, made at the first call. */
VkDescriptorSet gpu_attachment_set(GpuContext *context, const TextureBinding bindings[TEXTURE_SLOT_COUNT]);
