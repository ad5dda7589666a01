#include "bench/runner/frame_queue.h"

#include "bench/base/clock.h"
#include "passes/gpu/commands.h"
#include "passes/gpu/resources.h"

/* Frames queued ahead keep a GPU's clock from sagging. A software driver has no clock to sag, and recording the
 * next frame would take a core from the one that is being timed. */
enum { SOFTWARE_SLOTS = 1 };

void frame_queue_start(FrameQueue *queue, const Device *device)
{
    *queue = (FrameQueue){.device = device, .slot_count = device->info.software ? SOFTWARE_SLOTS : FRAME_SLOT_LIMIT};
    GpuContext *context = &queue->context;
    gpu_context_start(context, &device->gpu);
    for (FrameSlot *slot = queue->slots; slot < queue->slots + queue->slot_count; slot++) {
        slot->commands = gpu_commands_create(context, &slot->pool);
        VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
        gpu_own(context, vkCreateFence(context->gpu.device, &fence, nullptr, &slot->finished), VK_OBJECT_TYPE_FENCE,
                &slot->finished, "frame fence");
        meter_create(&slot->meter, context, device);
    }
}

void frame_queue_load(FrameQueue *queue, RendererInfo info)
{
    if (queue->context.failed)
        return;
    info.gpu = &queue->context.gpu;
    info.frames_in_flight = queue->slot_count;
    queue->renderer = renderer_create(&info, &queue->context.error);
    queue->context.failed = !queue->renderer;
}

bool frame_queue_end(FrameQueue *queue, Error *error)
{
    if (!queue->device)
        return true;
    vkDeviceWaitIdle(queue->device->gpu.device);
    renderer_destroy(queue->renderer);
    gpu_context_end(&queue->context);
    if (queue->context.failed)
        *error = queue->context.error;
    bool ok = !queue->context.failed && device_is_valid(queue->device, error);
    *queue = (FrameQueue){};
    return ok;
}

VkCommandBuffer frame_queue_record(FrameQueue *queue, FrameRequest request, uint32_t step, bool inspecting)
{
    GpuContext *context = &queue->context;
    request.slot = frame_queue_next_slot(queue);
    FrameSlot *slot = &queue->slots[request.slot];
    if (!gpu_commands_begin(context, slot->pool, slot->commands))
        return VK_NULL_HANDLE;

    slot->sample = (Sample){.step = step};
    request.commands = slot->commands;
    request.observer = meter_begin(&slot->meter, slot->commands, inspecting);
    double started_s = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
    context->failed = !renderer_record(queue->renderer, &request, &slot->sample.stats, &context->error);
    slot->sample.cpu_ms = 1e3 * (clock_seconds(CLOCK_THREAD_CPUTIME_ID) - started_s);
    if (context->failed)
        return VK_NULL_HANDLE;
    meter_end(&slot->meter, slot->commands);
    return slot->commands;
}

bool frame_queue_submit(FrameQueue *queue, VkSemaphore wait, VkSemaphore signal)
{
    GpuContext *context = &queue->context;
    const FrameSlot *slot = &queue->slots[frame_queue_next_slot(queue)];
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .waitSemaphoreCount = wait ? 1 : 0,
                           .pWaitSemaphores = &wait,
                           .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT},
                           .commandBufferCount = 1,
                           .pCommandBuffers = &slot->commands,
                           .signalSemaphoreCount = signal ? 1 : 0,
                           .pSignalSemaphores = &signal};
    bool ok = !context->failed && gpu_succeeded(context, vkEndCommandBuffer(slot->commands), "record a frame") &&
              gpu_succeeded(context, vkQueueSubmit(context->gpu.queue, 1, &submit, slot->finished), "submit a frame");
    queue->submitted += ok;
    return ok;
}

const Sample *frame_queue_finish(FrameQueue *queue)
{
    GpuContext *context = &queue->context;
    if (queue->finished == queue->submitted || context->failed)
        return nullptr;
    FrameSlot *slot = &queue->slots[queue->finished++ % queue->slot_count];
    if (!gpu_succeeded(context, vkWaitForFences(context->gpu.device, 1, &slot->finished, VK_TRUE, UINT64_MAX),
                       "finish a frame") ||
        !gpu_succeeded(context, vkResetFences(context->gpu.device, 1, &slot->finished), "reset a fence"))
        return nullptr;
    context->failed =
        !meter_read(&slot->meter, &slot->sample, &context->error) || !device_is_valid(queue->device, &context->error);
    return context->failed ? nullptr : &slot->sample;
}
