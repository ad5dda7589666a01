/* What a tiled GPU asks of a frame, checked on the Vulkan calls themselves. */
#include "tests/render/studio.h"
#include "tests/support/wrap.h"

typedef struct {
    VkPipeline handle;
    VkPipelineDepthStencilStateCreateInfo depth;
    VkPipelineColorBlendAttachmentState color;
    bool has_color;
} Pipeline;

static Pipeline pipelines[256];
static size_t pipeline_count;
static int disabling_binds, learning_stops, binds;

DECLARE_WRAPPED(vkCreateGraphicsPipelines);
DECLARE_WRAPPED(vkCmdBindPipeline);

VkResult WRAPPER(vkCreateGraphicsPipelines)(VkDevice device, VkPipelineCache cache, uint32_t count,
                                            const VkGraphicsPipelineCreateInfo *info,
                                            const VkAllocationCallbacks *allocator, VkPipeline *made)
{
    VkResult result = REAL(vkCreateGraphicsPipelines)(device, cache, count, info, allocator, made);
    pipelines[pipeline_count++ % COUNT_OF(pipelines)] =
        (Pipeline){*made, *info->pDepthStencilState, *info->pColorBlendState->pAttachments,
                   info->pColorBlendState->attachmentCount};
    return result;
}

/* Adreno's low-resolution Z goes off at a depth write with ALWAYS, NOT_EQUAL or a changed direction, and stops learning
 * at a depth write together with stencil, blending or a colour mask. */
void WRAPPER(vkCmdBindPipeline)(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline handle)
{
    REAL(vkCmdBindPipeline)(commands, point, handle);
    for (size_t i = pipeline_count; i-- > 0;) {
        const Pipeline *pipeline = &pipelines[i % COUNT_OF(pipelines)];
        if (pipeline->handle != handle)
            continue;
        bool writes = pipeline->depth.depthWriteEnable;
        bool masks = pipeline->has_color && pipeline->color.colorWriteMask != 0xf;
        binds++;
        disabling_binds +=
            pipeline->depth.depthTestEnable && pipeline->depth.depthCompareOp != VK_COMPARE_OP_GREATER_OR_EQUAL;
        learning_stops += writes && (pipeline->depth.stencilTestEnable || pipeline->color.blendEnable || masks);
        return;
    }
}

static Setup lavapipe = {"lavapipe", 4};

static Scene *busy_scene(void)
{
    return studio_scene(
        &lavapipe,
        "'telescope': {'reticle': true}, 'sky': true, 'sun': {'shadows': true, 'shadow_size': 64}, 'objects': ["
        "{'mesh': 'sphere', 'position': [0, 0, -3]}, {'mesh': 'box', 'position': [0, 0, -30]},"
        "{'mesh': 'box', 'position': [0, 0, -2], 'material': {'color': '#ffffff40'}}],"
        "'viewmodel': {'objects': [{'mesh': 'box', 'position': [0, -0.02, -0.08], 'scale': 0.02}]}");
}

static void watch(const Scene *scene, const char *telescope)
{
    FrameState state = state_of(scene, POSE_IDENTITY, posed(0, 0, -0.1f, 0, 0, 0));
    disabling_binds = learning_stops = binds = 0;
    shoot_with(&lavapipe, scene, &state, 1, telescope);
    cr_assert_gt(binds, 20);
}

Test(tiler, portal_keeps_early_depth_rejection_on_and_the_stencil_pass_does_not)
{
    Scene *scene = busy_scene();
    watch(scene, "portal");
    cr_expect_eq(disabling_binds, 0);
    cr_expect_eq(learning_stops, 0);

    watch(scene, "stencil");
    cr_expect_gt(disabling_binds, 0);
    cr_expect_gt(learning_stops, 0);
}

Test(tiler, only_the_texture_adds_attachment_traffic)
{
    Scene *scene = busy_scene();
    scene->world.telescope.texture_size = 100;
    FrameState state = state_of(scene, POSE_IDENTITY, posed(0, 0, -0.1f, 0, 0, 0));
    Takes all = shoot(&lavapipe, scene, &state, 1);
    EACH_LENS_TAKE (take, all) {
        const Take *off = with_technique(all, take, FEATURE_TELESCOPE, "off");
        uint64_t stored_and_sampled = uses(take, FEATURE_TELESCOPE, "texture") ? 2 * 4 * 100 * 100 : 0;
        cr_expect_eq(take->stats.attachment_bytes - off->stats.attachment_bytes, stored_and_sampled, "%s", take->label);
    }
}
