/* The encoder's render passes: their attachments, their barriers and their traffic. */
#include "passes/gpu/encoder.h"

#include <string.h>

enum { COLOR, DEPTH, COLOR_RESOLVE, DEPTH_RESOLVE, ROLE_COUNT };

#define ATTACHMENT_STAGES                                                                     \
    (VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | \
     VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT)
#define ATTACHMENT_WRITES (VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT)
#define ATTACHMENT_READS (VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT)

struct CachedPass {
    GpuImage *images[ROLE_COUNT];
    PassStart start;
    VkRenderPass render_pass;
    VkFramebuffer framebuffer;
    VkExtent2D tile;
    CachedPass *next;
};

const char *pass_name(PassKind pass)
{
    static const char *const names[PASS_COUNT] = {"shadow", "lens", "main", "occlusion", "composite", "overlay"};
    return names[pass];
}

static VkImageLayout role_layout(int role)
{
    return role == COLOR || role == COLOR_RESOLVE ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
                                                  : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
}

static VkAttachmentLoadOp load_op(int role, PassStart start)
{
    if (role == DEPTH || (role == COLOR && start == START_CLEARED))
        return VK_ATTACHMENT_LOAD_OP_CLEAR;
    return role == COLOR && start == START_LOADED ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_DONT_CARE;
}

/* Samples that the pass resolves are not wanted again. */
static bool is_stored(const CachedPass *pass, int role)
{
    return pass->images[role]->info.use != IMAGE_TRANSIENT && !(role == COLOR && pass->images[COLOR_RESOLVE]);
}

static void create_pass(GpuContext *context, CachedPass *pass, ImageInfo size, const char *label)
{
    VkAttachmentDescription2 attachments[ROLE_COUNT];
    VkAttachmentReference2 references[ROLE_COUNT];
    VkImageView views[ROLE_COUNT];
    uint32_t count = 0;
    for (int role = 0; role < ROLE_COUNT; role++) {
        const GpuImage *image = pass->images[role];
        if (!image)
            continue;
        references[role] = (VkAttachmentReference2){
            .sType = VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2, .attachment = count, .layout = role_layout(role)};
        attachments[count] = (VkAttachmentDescription2){
            .sType = VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2,
            .format = image->info.format,
            .samples = (VkSampleCountFlagBits)image->info.samples,
            .loadOp = load_op(role, pass->start),
            .storeOp = is_stored(pass, role) ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .stencilLoadOp = role == DEPTH ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .initialLayout = role_layout(role),
            .finalLayout = role_layout(role),
        };
        views[count++] = image->view;
    }
    VkSubpassDescriptionDepthStencilResolve depth_resolve = {
        .sType = VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE,
        .depthResolveMode = VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
        .stencilResolveMode = VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
        .pDepthStencilResolveAttachment = &references[DEPTH_RESOLVE],
    };
    uint32_t view_mask = size.layers > 1 ? (1u << size.layers) - 1 : 0;
    VkRenderPassCreateInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2,
        .attachmentCount = count,
        .pAttachments = attachments,
        .subpassCount = 1,
        .pSubpasses =
            &(VkSubpassDescription2){
                .sType = VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_2,
                .pNext = pass->images[DEPTH_RESOLVE] ? &depth_resolve : nullptr,
                .viewMask = view_mask,
                .colorAttachmentCount = pass->images[COLOR] ? 1 : 0,
                .pColorAttachments = &references[COLOR],
                .pResolveAttachments = pass->images[COLOR_RESOLVE] ? &references[COLOR_RESOLVE] : nullptr,
                .pDepthStencilAttachment = pass->images[DEPTH] ? &references[DEPTH] : nullptr,
            },
        .correlatedViewMaskCount = view_mask ? 1 : 0,
        .pCorrelatedViewMasks = &view_mask,
    };
    VkDevice device = context->gpu.device;
    if (!gpu_own(context, context->create_render_pass(device, &info, nullptr, &pass->render_pass),
                 VK_OBJECT_TYPE_RENDER_PASS, &pass->render_pass, label))
        return;

    vkGetRenderAreaGranularity(device, pass->render_pass, &pass->tile);
    VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = pass->render_pass,
                                           .attachmentCount = count,
                                           .pAttachments = views,
                                           .width = size.width,
                                           .height = size.height,
                                           .layers = 1};
    gpu_own(context, vkCreateFramebuffer(device, &framebuffer, nullptr, &pass->framebuffer), VK_OBJECT_TYPE_FRAMEBUFFER,
            &pass->framebuffer, label);
}

static bool resolves_by_hand(const GpuContext *context, const PassInfo *pass)
{
    return context->quirks.resolves_whole_image && pass->samples > 1 && pass->width;
}

static void choose_attachments(GpuContext *context, const PassInfo *pass, ImageInfo output,
                               GpuImage *images[ROLE_COUNT])
{
    bool multisampled = pass->samples > 1;
    ImageInfo supplied = output;
    supplied.samples = pass->samples;

    images[COLOR] = pass->color;
    if (multisampled) {
        supplied.label = "multisampled colour";
        supplied.use = pass->continues || pass->start == START_LOADED ? IMAGE_STORED : IMAGE_TRANSIENT;
        supplied.use = resolves_by_hand(context, pass) ? IMAGE_READ_BACK : supplied.use;
        images[COLOR] = gpu_attachment(context, &supplied);
        images[COLOR_RESOLVE] = pass->continues || resolves_by_hand(context, pass) ? nullptr : pass->color;
    }
    images[pass->depth && pass->depth->info.samples < pass->samples ? DEPTH_RESOLVE : DEPTH] = pass->depth;
    if (pass->tests_depth && !images[DEPTH]) {
        supplied.label = "depth buffer";
        supplied.use = IMAGE_TRANSIENT;
        supplied.format = context->depth_stencil_format;
        images[DEPTH] = gpu_attachment(context, &supplied);
    }
}

static const CachedPass *find_pass(GpuContext *context, const PassInfo *info, ImageInfo output)
{
    CachedPass wanted = {.start = info->start, .next = context->passes};
    choose_attachments(context, info, output, wanted.images);
    for (const CachedPass *pass = context->passes; pass; pass = pass->next)
        if (pass->start == wanted.start && memcmp(pass->images, wanted.images, sizeof wanted.images) == 0)
            return pass;

    CachedPass *pass = GPU_NEW(context, CachedPass, 1);
    if (pass) {
        *pass = wanted;
        create_pass(context, pass, output, pass_name(info->kind));
        context->passes = pass;
    }
    return pass;
}

static void count_attachment(Encoder *encoder, const CachedPass *pass, int role)
{
    /* Traffic is an estimate for a tiled GPU, which would resolve within the pass. */
    GpuImage *image = pass->images[role] == encoder->unresolved ? encoder->pass.color : pass->images[role];
    /* Stencil is never loaded or stored, and every other format here but the shadow map's has four bytes. */
    uint64_t sample_bytes = image->info.format == VK_FORMAT_D16_UNORM ? 2 : 4;
    image->written_bytes =
        sample_bytes * encoder->pass.width * encoder->pass.height * image->info.layers * image->info.samples;
    if (load_op(role, pass->start) == VK_ATTACHMENT_LOAD_OP_LOAD)
        encoder->stats.attachment_bytes += image->written_bytes;
    if (is_stored(pass, role))
        encoder->stats.attachment_bytes += image->written_bytes;
    if (image->counted_frame != encoder->frame_number)
        encoder->stats.memory_bytes += image->memory_bytes;
    image->counted_frame = encoder->frame_number;
}

static void notify(const Encoder *encoder, PassMoment moment)
{
    if (encoder->observer)
        encoder->observer->notice(encoder->observer->context, encoder->commands, moment, encoder->pass.kind,
                                  encoder->pass.samples);
}

/* A tiled GPU stores an area that ends within a tile by a slower path. */
static uint32_t whole_tiles(uint32_t pixels, uint32_t tile, uint32_t limit)
{
    uint32_t rounded = (uint32_t)rounded_up(pixels, tile);
    return rounded < limit ? rounded : limit;
}

void encoder_begin_pass(Encoder *encoder, const PassInfo *info)
{
    if (encoder->context->failed)
        return;
    ImageInfo output = (info->color ? info->color : info->depth)->info;
    const CachedPass *pass = find_pass(encoder->context, info, output);
    if (encoder->context->failed)
        return;

    encoder->pass = *info;
    encoder->pass.width = info->width ? info->width : output.width;
    encoder->pass.height = info->height ? info->height : output.height;
    encoder->format =
        (PassFormat){.color = info->color ? output.format : VK_FORMAT_UNDEFINED,
                     .depth = pass->images[DEPTH] ? pass->images[DEPTH]->info.format : VK_FORMAT_UNDEFINED,
                     .samples = info->samples,
                     .layers = output.layers};
    encoder->render_pass = pass->render_pass;
    encoder->unresolved = resolves_by_hand(encoder->context, info) ? pass->images[COLOR] : nullptr;
    encoder->pipeline = (PipelineState){};
    encoder->textures = VK_NULL_HANDLE;
    encoder->stats.render_passes++;

    VkImageMemoryBarrier barriers[ROLE_COUNT];
    VkClearValue clears[ROLE_COUNT] = {};
    uint32_t count = 0;
    for (int role = 0; role < ROLE_COUNT; role++) {
        if (!pass->images[role])
            continue;
        bool loaded = load_op(role, pass->start) == VK_ATTACHMENT_LOAD_OP_LOAD;
        barriers[count++] =
            gpu_image_barrier(pass->images[role], loaded ? role_layout(role) : VK_IMAGE_LAYOUT_UNDEFINED,
                              ATTACHMENT_WRITES, role_layout(role), ATTACHMENT_READS | ATTACHMENT_WRITES);
        count_attachment(encoder, pass, role);
    }
    if (info->color)
        clears[0].color = (VkClearColorValue){{info->clear_color.x, info->clear_color.y, info->clear_color.z, 0}};

    VkPipelineStageFlags earlier =
        ATTACHMENT_STAGES | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    vkCmdPipelineBarrier(encoder->commands, earlier, ATTACHMENT_STAGES, 0, 0, nullptr, 0, nullptr, count, barriers);
    notify(encoder, PASS_ABOUT_TO_BEGIN);
    VkRenderPassBeginInfo begin = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = pass->render_pass,
        .framebuffer = pass->framebuffer,
        .renderArea.extent = {whole_tiles(encoder->pass.width, pass->tile.width, output.width),
                              whole_tiles(encoder->pass.height, pass->tile.height, output.height)},
        .clearValueCount = count,
        .pClearValues = clears};
    vkCmdBeginRenderPass(encoder->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    notify(encoder, PASS_BEGUN);

    /* A multiview pass starts with nothing bound. */
    vkCmdBindVertexBuffers(encoder->commands, 0, 2, (VkBuffer[]){encoder->geometry, encoder->instances},
                           (VkDeviceSize[]){0, encoder->instance_offset});
    vkCmdBindIndexBuffer(encoder->commands, encoder->geometry, encoder->index_offset, VK_INDEX_TYPE_UINT32);
}

/* Leaves the output as the pass's own resolve would have. */
static void resolve_drawn_part(const Encoder *encoder)
{
    const GpuImage *output = encoder->pass.color;
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkImageLayout destination = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImageMemoryBarrier before[] = {
        gpu_image_barrier(encoder->unresolved, role_layout(COLOR), ATTACHMENT_WRITES, source,
                          VK_ACCESS_TRANSFER_READ_BIT),
        gpu_image_barrier(output, VK_IMAGE_LAYOUT_UNDEFINED, 0, destination, VK_ACCESS_TRANSFER_WRITE_BIT)};
    vkCmdPipelineBarrier(encoder->commands, ATTACHMENT_STAGES, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                         nullptr, 2, before);

    VkImageSubresourceLayers layers = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, output->info.layers};
    VkImageResolve part = {
        .srcSubresource = layers, .dstSubresource = layers, .extent = {encoder->pass.width, encoder->pass.height, 1}};
    vkCmdResolveImage(encoder->commands, encoder->unresolved->handle, source, output->handle, destination, 1, &part);

    VkImageMemoryBarrier after =
        gpu_image_barrier(output, destination, VK_ACCESS_TRANSFER_WRITE_BIT, role_layout(COLOR), ATTACHMENT_WRITES);
    vkCmdPipelineBarrier(encoder->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, ATTACHMENT_STAGES, 0, 0, nullptr, 0,
                         nullptr, 1, &after);
}

void encoder_end_pass(Encoder *encoder)
{
    if (encoder->context->failed)
        return;
    notify(encoder, PASS_ABOUT_TO_END);
    vkCmdEndRenderPass(encoder->commands);
    if (encoder->unresolved)
        resolve_drawn_part(encoder);
    notify(encoder, PASS_ENDED);

    const GpuImage *outputs[] = {[COLOR] = encoder->pass.color, [DEPTH] = encoder->pass.depth};
    VkImageMemoryBarrier barriers[COUNT_OF(outputs)];
    uint32_t count = 0;
    for (int role = COLOR; role <= DEPTH; role++)
        if (outputs[role] && outputs[role]->info.use == IMAGE_SAMPLED)
            barriers[count++] = gpu_image_barrier(outputs[role], role_layout(role), ATTACHMENT_WRITES,
                                                  VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_ACCESS_SHADER_READ_BIT);
    if (count)
        vkCmdPipelineBarrier(encoder->commands, ATTACHMENT_STAGES, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0, 0, nullptr,
                             0, nullptr, count, barriers);
}
