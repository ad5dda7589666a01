/* Records one frame's passes and draws, and counts what they cost. Does nothing once the context has failed. */
#pragma once

#include "passes/gpu/bindings.h"
#include "passes/gpu/pipeline.h"
#include "passes/renderer.h"

typedef enum { START_CLEARED, START_UNDEFINED, START_LOADED } PassStart;

/* Callers name what a pass leaves behind. Its multisampled and depth attachments are supplied for it. */
typedef struct {
    PassKind kind;
    GpuImage *color; /* nullptr for depth alone */
    GpuImage *depth; /* nullptr unless depth is to be kept */
    bool tests_depth;
    uint32_t samples;
    PassStart start; /* of colour; depth and stencil always start at zero */
    vec3s clear_color;
    bool continues;         /* a later pass loads its colour, so samples are stored and not resolved */
    uint32_t width, height; /* of the part that is drawn; zero for all */
} PassInfo;

typedef struct {
    GpuContext *context;
    VkCommandBuffer commands;
    const PassObserver *observer;
    uint64_t frame_number; /* above zero, and different for each frame */
    FrameStats stats;

    VkBuffer geometry, instances;
    VkDeviceSize index_offset, instance_offset;
    Mesh fence; /* see quirks.h */

    PassInfo pass;
    PassFormat format;
    VkRenderPass render_pass;
    const GpuImage *unresolved; /* samples to resolve after the pass: see quirks.h */
    PipelineState pipeline;
    VkDescriptorSet textures;
} Encoder;

void encoder_begin_pass(Encoder *encoder, const PassInfo *info);
void encoder_end_pass(Encoder *encoder);

void encoder_use_pipeline(Encoder *encoder, const PipelineState *state);
void encoder_use_textures(Encoder *encoder, VkDescriptorSet set);

/* Binds attachments of earlier passes as textures, and counts reading them as traffic. */
void encoder_use_attachments(Encoder *encoder, const TextureBinding bindings[TEXTURE_SLOT_COUNT]);

void encoder_push(Encoder *encoder, const void *constants, size_t size);

void encoder_draw(Encoder *encoder, Mesh mesh, uint32_t first_instance, uint32_t instance_count);

/* One triangle that the vertex shader makes from its indices. */
void encoder_draw_fullscreen(Encoder *encoder);
