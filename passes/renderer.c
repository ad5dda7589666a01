#include "passes/renderer.h"

#include "passes/frame.h"
#include "passes/gpu/commands.h"
#include "passes/world/lighting.h"

#include <stdlib.h>
#include <string.h>

enum { REPAINT_BYTES = 512 * 512 * 4, UNIFORM_BYTES = UNIFORM_BLOCKS_PER_FRAME * UNIFORM_BLOCK_BYTES };

struct Renderer {
    GpuContext context;
    World world; /* its settings alone */
    Display display;
    Stage stage;
    Fixtures fixtures;
    Culler culler;

    GpuImage **targets;
    uint32_t target_count, slot_count;
    /* Each has a part for every frame in flight. */
    GpuBuffer uniforms, instances, repaints;
    VkDescriptorSet frame_set;
    uint64_t frame_number;
};

static void repaint(Renderer *renderer, const FrameRequest *request)
{
    const GpuImage *texture = renderer->stage.textures[request->repaint_texture];
    size_t offset = (size_t)request->slot * REPAINT_BYTES;
    memcpy(renderer->repaints.mapped + offset, request->repaint_texels,
           4 * (size_t)texture->info.width * texture->info.height);
    gpu_texture_fill(request->commands, texture, renderer->repaints.handle, offset);
}

static FrameStats record(Renderer *renderer, const FrameRequest *request, bool rehearsing)
{
    GpuContext *context = &renderer->context;
    const Eye *eyes = request->state->eyes;
    size_t first_instance = (size_t)request->slot * renderer->culler.instance_limit;
    Frame frame = {
        .world = &renderer->world,
        .stage = &renderer->stage,
        .culler = &renderer->culler,
        .fixtures = renderer->fixtures,
        .display = renderer->display,
        .target = renderer->targets[request->target],
        .encoder = {.context = context,
                    .commands = request->commands,
                    .observer = request->observer,
                    .frame_number = ++renderer->frame_number,
                    .stats.memory_bytes = context->resident_bytes,
                    .geometry = renderer->stage.geometry.handle,
                    .instances = renderer->instances.handle,
                    .fence = renderer->fixtures.fence,
                    .index_offset = renderer->stage.index_offset,
                    .instance_offset = first_instance * sizeof(Affine)},
        .origin = glms_vec3_center(eyes[0].pose.position, eyes[renderer->display.view_count - 1].pose.position),
        .frame_set = renderer->frame_set,
        .uniforms = renderer->uniforms.mapped,
        .first_uniform_block = request->slot * UNIFORM_BLOCKS_PER_FRAME,
        .uniform_block_count = 1,
    };
    culler_begin_frame(&renderer->culler, rehearsing, frame.origin,
                       (Affine *)renderer->instances.mapped + first_instance);

    uint32_t pipelines_before = context->pipeline_count;
    frame_record(&frame, request->state, request->techniques);
    frame.encoder.stats.late_pipelines = context->pipeline_count - pipelines_before;
    return frame.encoder.stats;
}

static bool check_request(const Renderer *renderer, const FrameRequest *request, Error *error)
{
    if (request->slot >= renderer->slot_count || request->target >= renderer->target_count)
        return error_set(error, ERROR_INPUT, "a frame names a slot or target that the renderer was not made with");
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (request->techniques.of[feature] >= technique_count(feature))
            return error_set(error, ERROR_INPUT, "there is no %s technique %u", feature_name(feature),
                             request->techniques.of[feature]);
    if (!request->repaint_texels)
        return true;
    const GpuImage *texture = request->repaint_texture < renderer->stage.texture_count
                                  ? renderer->stage.textures[request->repaint_texture]
                                  : nullptr;
    if (!texture || 4 * (size_t)texture->info.width * texture->info.height > REPAINT_BYTES)
        return error_set(error, ERROR_INPUT, "texture %u is missing or too large to repaint", request->repaint_texture);
    return true;
}

bool renderer_record(Renderer *renderer, const FrameRequest *request, FrameStats *stats, Error *error)
{
    if (!check_request(renderer, request, error))
        return false;
    if (request->repaint_texels)
        repaint(renderer, request);
    *stats = record(renderer, request, false);
    if (renderer->context.failed)
        *error = renderer->context.error;
    return !renderer->context.failed;
}

static bool is_wanted(const RendererInfo *info, Techniques techniques)
{
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        uint32_t mask = info->technique_masks[feature];
        if (!mask)
            mask = world_has_feature(info->world, feature) ? UINT32_MAX : 1u << TECHNIQUE_OFF;
        if (!(mask >> techniques.of[feature] & 1))
            return false;
    }
    return true;
}

/* Records a frame that is never submitted for each pair of techniques, with every surface in every list and the lens
 * open before the eyes. That makes every pipeline, image and render pass, so a technique declares none. */
static void rehearse(Renderer *renderer, const RendererInfo *info, GpuContext *scratch)
{
    const World *world = info->world;
    FrameState state = {
        .telescope = {.eyepiece = POSE_IDENTITY, .aim = {{0, 0, -1}}, .length_m = 1, .zoom = 1, .open = true}};
    state.telescope.eyepiece.position.z = -2 * world->near_m;
    for (int eye = 0; eye < EYE_COUNT; eye++)
        state.eyes[eye] = (Eye){POSE_IDENTITY, {1, 1, 1, 1}};
    for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++)
        state.anchors[anchor] = POSE_IDENTITY;

    VkCommandPool pool;
    FrameRequest request = {.commands = gpu_commands_create(scratch, &pool), .state = &state};
    uint8_t *telescope = &request.techniques.of[FEATURE_TELESCOPE];
    uint8_t *viewmodel = &request.techniques.of[FEATURE_VIEWMODEL];
    for (*telescope = 0; *telescope < technique_count(FEATURE_TELESCOPE); ++*telescope)
        for (*viewmodel = 0; *viewmodel < technique_count(FEATURE_VIEWMODEL); ++*viewmodel)
            for (request.target = 0; request.target < info->target_count; request.target++)
                if (is_wanted(info, request.techniques) && !renderer->context.failed &&
                    gpu_commands_begin(scratch, pool, request.commands))
                    record(renderer, &request, true);
}

static void create_frame_resources(Renderer *renderer, const RendererInfo *info, VkCommandBuffer commands)
{
    GpuContext *context = &renderer->context;
    size_t slots = info->frames_in_flight;
    culler_create(&renderer->culler, context, &renderer->stage);
    renderer->uniforms = gpu_buffer_create(context, "uniform buffer", slots * UNIFORM_BYTES,
                                           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, MEMORY_UPLOAD);
    renderer->instances =
        gpu_buffer_create(context, "instance buffer", slots * renderer->culler.instance_limit * sizeof(Affine),
                          VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, MEMORY_UPLOAD);
    renderer->repaints = gpu_buffer_create(context, "repaint buffer", slots * REPAINT_BYTES,
                                           VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MEMORY_UPLOAD);

    lighting_specialise(context, info->world);
    TextureBinding shadow_map = lighting_shadow_map(context, &info->world->sun);
    renderer->frame_set = gpu_frame_set_create(context, renderer->uniforms.handle, shadow_map);
    renderer->targets = gpu_allocate(context, info->target_count, sizeof(void *));
    if (context->failed)
        return;
    VkImageMemoryBarrier readable =
        gpu_image_barrier(shadow_map.image, VK_IMAGE_LAYOUT_UNDEFINED, 0, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                          VK_ACCESS_SHADER_READ_BIT);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &readable);

    ImageInfo target = {
        "target", info->target_format, info->display.width, info->display.height, info->display.view_count,
        1,        IMAGE_STORED};
    for (uint32_t i = 0; i < info->target_count; i++)
        renderer->targets[i] = gpu_image_adopt(context, &target, info->targets[i]);
}

static void submit_and_wait(GpuContext *context, VkCommandBuffer commands)
{
    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    if (gpu_succeeded(context, vkEndCommandBuffer(commands), "record the uploads") &&
        gpu_succeeded(context, vkQueueSubmit(context->gpu.queue, 1, &submit, VK_NULL_HANDLE), "submit the uploads"))
        gpu_succeeded(context, vkQueueWaitIdle(context->gpu.queue), "upload the world");
}

/* `scratch` owns what is needed only while the renderer is being made. */
static void build(Renderer *renderer, const RendererInfo *info, GpuContext *scratch)
{
    GpuContext *context = &renderer->context;
    World world = *info->world;
    renderer->fixtures = fixtures_add(scratch, &world, info->hidden_areas);
    gpu_bindings_start(context, (uint32_t)world.material_count);
    VkCommandPool pool;
    VkCommandBuffer commands = gpu_commands_create(scratch, &pool);
    if (!gpu_commands_begin(scratch, pool, commands))
        return;

    stage_upload(&renderer->stage, context, scratch, commands, &world);
    stage_arrange(&renderer->stage, context, scratch, &world);
    create_frame_resources(renderer, info, commands);
    if (!context->failed && !scratch->failed)
        submit_and_wait(context, commands);
    rehearse(renderer, info, scratch);
}

Renderer *renderer_create(const RendererInfo *info, Error *error)
{
    Display display = info->display;
    if (!display.width || !display.height || !display.msaa || !display.view_count || display.view_count > EYE_COUNT ||
        !info->target_count || !info->frames_in_flight) {
        error_set(error, ERROR_INPUT,
                  "a renderer needs a size, samples, one or two views, a target and a frame in flight");
        return nullptr;
    }
    if (!world_check(info->world, error))
        return nullptr;
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        gpu_check(VK_ERROR_OUT_OF_HOST_MEMORY, "make the renderer", error);
        return nullptr;
    }
    renderer->world = *info->world;
    renderer->display = display;
    renderer->target_count = info->target_count;
    renderer->slot_count = info->frames_in_flight;

    GpuContext scratch;
    gpu_context_start(&renderer->context, info->gpu);
    gpu_context_start(&scratch, info->gpu);
    build(renderer, info, &scratch);
    gpu_context_end(&scratch);
    if (!scratch.failed && !renderer->context.failed)
        return renderer;
    *error = scratch.failed ? scratch.error : renderer->context.error;
    renderer_destroy(renderer);
    return nullptr;
}

void renderer_destroy(Renderer *renderer)
{
    if (renderer)
        gpu_context_end(&renderer->context);
    free(renderer);
}

static int compare_movable(const void *index, const void *movable)
{
    uint32_t wanted = *(const uint32_t *)index;
    uint32_t found = ((const Movable *)movable)->index;
    return (wanted > found) - (wanted < found);
}

bool renderer_set_first_person(Renderer *renderer, uint32_t object, bool first_person)
{
    Stage *stage = &renderer->stage;
    size_t count = stage->item_count - stage->fixed_count - renderer->fixtures.tube_parts;
    Movable *movable = bsearch(&object, stage->movables, count, sizeof *movable, compare_movable);
    if (movable)
        movable->object.first_person = first_person;
    return movable != nullptr;
}
