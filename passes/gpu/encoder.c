#include "passes/gpu/encoder.h"

#include "passes/world/variants.h"

#include <string.h>

static bool needs_fences(const Encoder *encoder)
{
    return encoder->context->quirks.needs_view_fences && encoder->format.layers > 1;
}

void encoder_use_pipeline(Encoder *encoder, const PipelineState *state)
{
    if (memcmp(state, &encoder->pipeline, sizeof *state) == 0)
        return;
    encoder->pipeline = *state;

    PipelineState for_driver = *state;
    for_driver.variant |= needs_fences(encoder) ? VARIANT_VIEW_FENCES : 0;
    for_driver.variant |= encoder->context->quirks.needs_nonzero_w ? VARIANT_NONZERO_W : 0;
    for_driver.variant |= encoder->context->quirks.indexes_uniforms_slowly ? VARIANT_READS_BOTH_EYES : 0;
    for_driver.variant &= encoder->context->quirks.runs_both_branches ? ~VARIANT_STOPS_EARLY : ~0u;
    VkPipeline pipeline = gpu_pipeline(encoder->context, &for_driver, encoder->format, encoder->render_pass);
    if (!encoder->context->failed)
        vkCmdBindPipeline(encoder->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
}

void encoder_use_textures(Encoder *encoder, VkDescriptorSet set)
{
    if (set != encoder->textures && !encoder->context->failed)
        vkCmdBindDescriptorSets(encoder->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, encoder->context->pipeline_layout,
                                1, 1, &set, 0, nullptr);
    encoder->textures = set;
}

void encoder_use_attachments(Encoder *encoder, const TextureBinding bindings[TEXTURE_SLOT_COUNT])
{
    for (uint32_t slot = 0; slot < TEXTURE_SLOT_COUNT; slot++)
        if (bindings[slot].image)
            encoder->stats.attachment_bytes += bindings[slot].image->written_bytes;
    encoder_use_textures(encoder, gpu_attachment_set(encoder->context, bindings));
}

void encoder_push(Encoder *encoder, const void *constants, size_t size)
{
    vkCmdPushConstants(encoder->commands, encoder->context->pipeline_layout,
                       VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, 0, (uint32_t)size, constants);
}

static bool count_draw(Encoder *encoder, uint64_t triangles)
{
    encoder->stats.draws++;
    encoder->stats.triangles += triangles * encoder->format.layers;
    return !encoder->context->failed;
}

void encoder_draw(Encoder *encoder, Mesh mesh, uint32_t first_instance, uint32_t instance_count)
{
    if (!count_draw(encoder, (uint64_t)(mesh.index_count / 3) * instance_count))
        return;
    if (needs_fences(encoder) && instance_count < FENCED_RUN_INSTANCES) {
        Mesh fence = encoder->fence;
        VkMultiDrawIndexedInfoEXT parts[] = {{mesh.first_index, mesh.index_count, (int32_t)mesh.first_vertex},
                                             {fence.first_index, fence.index_count, (int32_t)fence.first_vertex}};
        encoder->context->draw_multi_indexed(encoder->commands, 2, parts, instance_count, first_instance, sizeof *parts,
                                             nullptr);
        return;
    }
    vkCmdDrawIndexed(encoder->commands, mesh.index_count, instance_count + needs_fences(encoder), mesh.first_index,
                     (int32_t)mesh.first_vertex, first_instance);
}

void encoder_draw_fullscreen(Encoder *encoder)
{
    if (!count_draw(encoder, 1))
        return;
    if (needs_fences(encoder))
        encoder->context->draw_multi(encoder->commands, 2, (VkMultiDrawInfoEXT[]){{0, 3}, {3, 3}}, 1, 0,
                                     sizeof(VkMultiDrawInfoEXT));
    else
        vkCmdDraw(encoder->commands, 3, 1, 0, 0);
}
