/* One frame while it is being recorded: all that a technique sees and calls. */
#pragma once

#include "passes/fixtures.h"
#include "passes/gpu/encoder.h"
#include "passes/technique.h"
#include "passes/telescope/optics.h"
#include "passes/world/cull.h"

enum { UNIFORM_BLOCKS_PER_FRAME = 64 };

struct Frame {
    const World *world; /* its settings alone: the arrays are in the stage */
    Stage *stage;
    Culler *culler;
    Fixtures fixtures;
    Display display;
    GpuImage *target;
    Encoder encoder;

    FrameState state; /* in frame space */
    vec3s origin;     /* of frame space, in the world */
    View world_view;
    View viewmodel_view;
    const ViewmodelTechnique *viewmodel;
    const TelescopeTechnique *telescope; /* with no hooks while the lens is shut or unseen */
    Lens lens;

    VkDescriptorSet frame_set;
    uint8_t *uniforms;
    uint32_t first_uniform_block, uniform_block_count; /* the frame's first block is the lighting */
};

/* Records the frame. The renderer has filled in all but the state, the views and the lens. */
void frame_record(Frame *frame, const FrameState *state, Techniques techniques);

/* Draws the viewmodel by itself, with the telescope that goes with it. */
void draw_viewmodel(Frame *frame);

static inline uint32_t frame_first_tube_item(const Frame *frame)
{
    return frame->stage->item_count - frame->fixtures.tube_parts;
}

/* A transient or kept image of the target's format, size and layers. */
ImageInfo frame_image_info(const Frame *frame, const char *label, ImageUse use);
