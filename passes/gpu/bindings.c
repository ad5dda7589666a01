#include "passes/gpu/bindings.h"

enum { ATTACHMENT_SET_LIMIT = 64, UNIFORM_BINDINGS = 2 };

static_assert(WRAP_COUNT * WRAP_COUNT * FILTER_COUNT == SAMPLER_KINDS, "a sampler for each way of sampling");

struct CachedTextureSet {
    const GpuImage *images[TEXTURE_SLOT_COUNT];
    VkDescriptorSet set;
    CachedTextureSet *next;
};

static VkDescriptorSetLayout create_set_layout(GpuContext *context, uint32_t uniform_count, uint32_t texture_count)
{
    VkDescriptorSetLayoutBinding bindings[UNIFORM_BINDINGS + TEXTURE_SLOT_COUNT];
    for (uint32_t i = 0; i < uniform_count + texture_count; i++) {
        bool is_uniform = i < uniform_count;
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType =
                is_uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_FRAGMENT_BIT | (is_uniform ? VK_SHADER_STAGE_VERTEX_BIT : 0),
        };
    }
    VkDescriptorSetLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = uniform_count + texture_count,
                                            .pBindings = bindings};
    VkDescriptorSetLayout layout = VK_NULL_HANDLE;
    gpu_own(context, vkCreateDescriptorSetLayout(context->gpu.device, &info, nullptr, &layout),
            VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, &layout, "descriptor set layout");
    return layout;
}

void gpu_bindings_start(GpuContext *context, uint32_t material_set_count)
{
    VkDevice device = context->gpu.device;
    context->frame_layout = create_set_layout(context, UNIFORM_BINDINGS, 1);
    context->texture_layout = create_set_layout(context, 0, TEXTURE_SLOT_COUNT);
    if (context->failed)
        return;

    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 2,
        .pSetLayouts = (VkDescriptorSetLayout[]){context->frame_layout, context->texture_layout},
        .pushConstantRangeCount = 1,
        .pPushConstantRanges =
            &(VkPushConstantRange){VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, 0, PUSH_CONSTANT_BYTES},
    };
    gpu_own(context, vkCreatePipelineLayout(device, &layout, nullptr, &context->pipeline_layout),
            VK_OBJECT_TYPE_PIPELINE_LAYOUT, &context->pipeline_layout, "pipeline layout");

    uint32_t set_count = material_set_count + ATTACHMENT_SET_LIMIT;
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = set_count,
        .poolSizeCount = 2,
        .pPoolSizes =
            (VkDescriptorPoolSize[]){{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, UNIFORM_BINDINGS},
                                     {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, set_count * TEXTURE_SLOT_COUNT}},
    };
    gpu_own(context, vkCreateDescriptorPool(device, &pool, nullptr, &context->descriptor_pool),
            VK_OBJECT_TYPE_DESCRIPTOR_POOL, &context->descriptor_pool, "descriptor pool");
}

static VkSampler sampler_for(GpuContext *context, Sampling sampling)
{
    static const VkSamplerAddressMode modes[] = {[WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                                 [WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                 [WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    VkSampler *sampler =
        &context->samplers[(sampling.wrap_u * WRAP_COUNT + sampling.wrap_v) * FILTER_COUNT + sampling.filter];
    if (*sampler)
        return *sampler;

    bool is_shadow = sampling.filter == FILTER_SHADOW;
    bool nearest = sampling.filter == FILTER_NEAREST;
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = nearest || sampling.filter == FILTER_NEAREST_MAGNIFIED ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .minFilter = nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .mipmapMode = nearest || is_shadow ? VK_SAMPLER_MIPMAP_MODE_NEAREST : VK_SAMPLER_MIPMAP_MODE_LINEAR,
        .addressModeU = modes[sampling.wrap_u],
        .addressModeV = modes[sampling.wrap_v],
        .compareEnable = is_shadow,
        .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
        .maxLod = nearest || is_shadow ? 0 : VK_LOD_CLAMP_NONE,
    };
    gpu_own(context, vkCreateSampler(context->gpu.device, &info, nullptr, sampler), VK_OBJECT_TYPE_SAMPLER, sampler,
            "sampler");
    return *sampler;
}

static VkDescriptorSet allocate_set(GpuContext *context, VkDescriptorSetLayout layout)
{
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = context->descriptor_pool,
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    if (!context->failed)
        gpu_succeeded(context, vkAllocateDescriptorSets(context->gpu.device, &info, &set), "make a descriptor set");
    return set;
}

static void write_descriptor(GpuContext *context, VkDescriptorSet set, uint32_t binding,
                             const VkDescriptorImageInfo *image, const VkDescriptorBufferInfo *buffer)
{
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = image ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
        .pImageInfo = image,
        .pBufferInfo = buffer,
    };
    if (!context->failed)
        vkUpdateDescriptorSets(context->gpu.device, 1, &write, 0, nullptr);
}

static void write_texture(GpuContext *context, VkDescriptorSet set, uint32_t binding, TextureBinding texture)
{
    if (texture.image)
        write_descriptor(context, set, binding,
                         &(VkDescriptorImageInfo){sampler_for(context, texture.sampling), texture.image->sampled_view,
                                                  VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL},
                         nullptr);
}

VkDescriptorSet gpu_frame_set_create(GpuContext *context, VkBuffer uniforms, TextureBinding shadow_map)
{
    VkDescriptorSet set = allocate_set(context, context->frame_layout);
    for (uint32_t binding = 0; binding < UNIFORM_BINDINGS; binding++)
        write_descriptor(context, set, binding, nullptr, &(VkDescriptorBufferInfo){uniforms, 0, UNIFORM_BLOCK_BYTES});
    write_texture(context, set, UNIFORM_BINDINGS, shadow_map);
    return set;
}

VkDescriptorSet gpu_texture_set_create(GpuContext *context, const TextureBinding bindings[TEXTURE_SLOT_COUNT])
{
    VkDescriptorSet set = allocate_set(context, context->texture_layout);
    /* Vulkan lets a slot that no shader names stay empty, but lavapipe 22.3 crashes on one. */
    for (uint32_t slot = 0; slot < TEXTURE_SLOT_COUNT; slot++)
        write_texture(context, set, slot, bindings[bindings[slot].image ? slot : 0]);
    return set;
}

VkDescriptorSet gpu_attachment_set(GpuContext *context, const TextureBinding bindings[TEXTURE_SLOT_COUNT])
{
    for (const CachedTextureSet *cached = context->texture_sets; cached; cached = cached->next) {
        uint32_t slot = 0;
        while (slot < TEXTURE_SLOT_COUNT && cached->images[slot] == bindings[slot].image)
            slot++;
        if (slot == TEXTURE_SLOT_COUNT)
            return cached->set;
    }
    CachedTextureSet *cached = GPU_NEW(context, CachedTextureSet, 1);
    if (!cached)
        return VK_NULL_HANDLE;
    for (uint32_t slot = 0; slot < TEXTURE_SLOT_COUNT; slot++)
        cached->images[slot] = bindings[slot].image;
    cached->set = gpu_texture_set_create(context, bindings);
    cached->next = context->texture_sets;
    context->texture_sets = cached;
    return cached->set;
}
