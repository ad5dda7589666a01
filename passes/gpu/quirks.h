/* Driver faults that would give a wrong picture or an unfair time, and what is done about them. */
#pragma once

#include "passes/world.h"

#include <vulkan/vulkan_core.h>

typedef struct {
    /* lavapipe 22.3 (26.2 does not) queues triangles that it has clipped, and keeps queueing when a multiview draw
     * moves on to its second view, so they land in the first. Unclipped triangles empty that queue. So each view of
     * each draw ends in a fence: a triangle or an instance that the vertex shaders put on screen with no area. */
    bool needs_view_fences;

    /* SwiftShader and lavapipe 22.3 run both sides of every branch, and the second reads uniforms slowly within one. So
     * a vertex shader that stops early for a blind eye saves nothing there. */
    bool runs_both_branches;

    /* lavapipe 22.3 takes each command from the heap, where a GPU's driver has a pool. That is a fifth of a frame's CPU
     * time, so the pool is given a block. */
    bool allocates_each_command;

    /* Software drivers read a uniform lane by lane if its index varies. So shaders read both eyes' and
     * choose between the values. */
    bool indexes_uniforms_slowly;

    /* SwiftShader resolves only the first layer of a depth buffer, so its samples are stored and read instead. */
    bool resolves_one_depth_layer;

    /* SwiftShader resolves a whole image however little of it a pass drew, which would overcharge `texture`. */
    bool resolves_whole_image;

    /* SwiftShader applies clip distances to fragments, after early tests have written their depth. So a clipped view
     * either has the lens marked in the stencil buffer first, or gives up early tests. */
    bool clips_after_early_tests;

    /* SwiftShader shades every fragment of an alpha-masked surface before it tests any, so foliage that is hidden or
     * outside a lens' stencil would be charged in full. Masks lay down their depth first, and are shaded where it held.
     * The first step reads no texture outside the rectangle round the stencil. */
    bool shades_hidden_masks;

    /* SwiftShader interpolates wrongly from a vertex whose w is zero or nearly so, as it is for any vertex that lies
     * beside a level camera. The vertex shaders move such a vertex by an invisible angle. */
    bool needs_nonzero_w;
} Quirks;

Quirks quirks_of(VkPhysicalDevice physical_device);

/* A fence triangle is drawn once for each instance, so from this many, one fence instance is cheaper.
 * In the instance buffer, such a run is followed by FENCE_INSTANCE. */
enum { FENCED_RUN_INSTANCES = 16 };

constexpr float FENCE_MARK = 1e38f;
#define FENCE_VERTEX ((Vertex){.position.x = FENCE_MARK})
#define FENCE_INSTANCE ((Affine){.row[0].w = FENCE_MARK})
