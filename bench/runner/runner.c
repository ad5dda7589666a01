#include "bench/runner/runner.h"

#include "bench/base/clock.h"
#include "bench/runner/meter.h"
#include "passes/gpu/resources.h"

/* Frames queued ahead keep a GPU's clock from sagging. A software driver has no clock to sag, and recording the
 * next frame would take a core from the one that is being timed. */
enum { SLOT_LIMIT = 3, SOFTWARE_SLOTS = 1 };

typedef struct {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence finished;
    Meter meter;
    GpuBuffer pixels;
    bool in_flight;
    Sample sample;
} Slot;

typedef struct {
    GpuContext context;
    const Device *device;
    const Job *job;
    const SampleSink *sink;
    Renderer *renderer;
    GpuImage *target;
    Slot slots[SLOT_LIMIT];
    uint32_t slot_count;
    uint8_t *rgb;
    double started_s;
    bool stopped;
} Runner;

static bool job_has(const Job *job, StepKind kind)
{
    for (size_t i = 0; i < job->step_count; i++)
        if (job->steps[i].kind == kind)
            return true;
    return false;
}

static void create_slot(Runner *runner, Slot *slot, size_t pixel_count)
{
    GpuContext *context = &runner->context;
    slot->commands = gpu_commands_create(context, &slot->pool);
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    gpu_own(context, vkCreateFence(context->gpu.device, &fence, NULL, &slot->finished), VK_OBJECT_TYPE_FENCE,
            &slot->finished, "frame fence");
    meter_create(&slot->meter, context, runner->device);
    slot->pixels = gpu_buffer_create(context, "read-back buffer", 4 * pixel_count, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                     MEMORY_READBACK);
}

static void prepare(Runner *runner)
{
    GpuContext *context = &runner->context;
    const Job *job = runner->job;
    Display display = job->display;
    if (!runner->device->timestamp_mask && job_has(job, STEP_TIME))
        context->failed = !error_set(&context->error, ERROR_DEVICE, "%s has no timestamps, so it cannot time a frame",
                                     runner->device->info.name);

    runner->target = gpu_image_create(context, &(ImageInfo){"eye image", VK_FORMAT_R8G8B8A8_SRGB, display.width,
                                                            display.height, display.view_count, 1, IMAGE_READ_BACK});
    size_t pixel_count = job_has(job, STEP_PICTURE) ? (size_t)display.width * display.height * display.view_count : 0;
    runner->rgb = GPU_NEW(context, uint8_t, 3 * pixel_count);
    for (uint32_t i = 0; i < runner->slot_count; i++)
        create_slot(runner, &runner->slots[i], pixel_count);
    if (context->failed)
        return;

    RendererInfo info = {.gpu = &context->gpu,
                         .world = &job->world,
                         .display = display,
                         .target_format = runner->target->info.format,
                         .targets = &runner->target->handle,
                         .target_count = 1,
                         .frames_in_flight = runner->slot_count};
    for (size_t i = 0; i < job->step_count; i++)
        for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
            info.technique_masks[feature] |= 1u << job->steps[i].techniques.of[feature];
    runner->renderer = renderer_create(&info, &context->error);
    context->failed = !runner->renderer;
}

static void record_read_back(const Runner *runner, const Slot *slot)
{
    Display display = runner->job->display;
    VkImageMemoryBarrier to_copy = gpu_image_barrier(runner->target, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                                     VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_ACCESS_TRANSFER_READ_BIT);
    vkCmdPipelineBarrier(slot->commands, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         0, 0, NULL, 0, NULL, 1, &to_copy);
    VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, display.view_count},
                                .imageExtent = {display.width, display.height, 1}};
    vkCmdCopyImageToBuffer(slot->commands, runner->target->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           slot->pixels.handle, 1, &region);
    VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(slot->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         NULL, 0, NULL);
}

static void start_step(Runner *runner, uint32_t index)
{
    GpuContext *context = &runner->context;
    const Step *step = &runner->job->steps[index];
    Slot *slot = &runner->slots[index % runner->slot_count];
    if (!gpu_commands_begin(context, slot->pool, slot->commands))
        return;

    slot->sample = (Sample){.step = index};
    FrameRequest request = {.commands = slot->commands,
                            .slot = index % runner->slot_count,
                            .state = &runner->job->states[step->state],
                            .techniques = step->techniques,
                            .observer = meter_begin(&slot->meter, slot->commands, step->kind == STEP_INSPECT)};
    double started_s = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
    context->failed = !renderer_record(runner->renderer, &request, &slot->sample.stats, &context->error);
    slot->sample.cpu_ms = 1e3 * (clock_seconds(CLOCK_THREAD_CPUTIME_ID) - started_s);
    if (context->failed)
        return;
    slot->sample.stats.memory_bytes += runner->target->memory_bytes;
    meter_end(&slot->meter, slot->commands);
    if (step->kind == STEP_PICTURE)
        record_read_back(runner, slot);

    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &slot->commands};
    slot->in_flight =
        gpu_succeeded(context, vkEndCommandBuffer(slot->commands), "record a frame") &&
        gpu_succeeded(context, vkQueueSubmit(context->gpu.queue, 1, &submit, slot->finished), "submit a frame");
}

static const uint8_t *views_side_by_side(const Runner *runner, const uint8_t *layers)
{
    Display display = runner->job->display;
    uint8_t *to = runner->rgb;
    for (size_t y = 0; y < display.height; y++) {
        for (size_t view = 0; view < display.view_count; view++) {
            const uint8_t *from = layers + 4 * (view * display.height + y) * display.width;
            for (size_t x = 0; x < display.width; x++, from += 4, to += 3)
                to[0] = from[0], to[1] = from[1], to[2] = from[2];
        }
    }
    return runner->rgb;
}

static void finish_step(Runner *runner, Slot *slot)
{
    GpuContext *context = &runner->context;
    if (!slot->in_flight || runner->stopped || context->failed)
        return;
    slot->in_flight = false;
    if (!gpu_succeeded(context, vkWaitForFences(context->gpu.device, 1, &slot->finished, VK_TRUE, UINT64_MAX),
                       "finish a frame") ||
        !gpu_succeeded(context, vkResetFences(context->gpu.device, 1, &slot->finished), "reset a fence"))
        return;

    slot->sample.finished_s = wall_seconds() - runner->started_s;
    context->failed =
        !meter_read(&slot->meter, &slot->sample, &context->error) || !device_is_valid(runner->device, &context->error);
    StepKind kind = runner->job->steps[slot->sample.step].kind;
    if (context->failed || kind == STEP_WARM_UP)
        return;
    const uint8_t *rgb = kind == STEP_PICTURE ? views_side_by_side(runner, slot->pixels.mapped) : NULL;
    runner->stopped = !runner->sink->take(runner->sink->context, &slot->sample, rgb);
}

bool runner_run(const Device *device, const Job *job, const SampleSink *sink, Error *error)
{
    Runner runner = {
        .device = device, .job = job, .sink = sink, .slot_count = device->info.software ? SOFTWARE_SLOTS : SLOT_LIMIT};
    gpu_context_start(&runner.context, &device->gpu);
    prepare(&runner);

    runner.started_s = wall_seconds();
    for (uint32_t index = 0; index < job->step_count + runner.slot_count; index++) {
        finish_step(&runner, &runner.slots[index % runner.slot_count]);
        if (runner.stopped || runner.context.failed)
            break;
        if (index < job->step_count)
            start_step(&runner, index);
    }

    vkDeviceWaitIdle(device->gpu.device);
    renderer_destroy(runner.renderer);
    gpu_context_end(&runner.context);
    if (runner.context.failed)
        *error = runner.context.error;
    return !runner.context.failed && device_is_valid(device, error);
}
