#include "bench/runner/runner.h"

#include "bench/base/clock.h"
#include "bench/runner/frame_queue.h"
#include "passes/gpu/resources.h"

typedef struct {
    FrameQueue queue;
    const Screen *screen;
    const Job *job;
    const SampleSink *sink;
    GpuImage *target; /* the renderer's last, after the screen's images */
    GpuBuffer pixels[FRAME_SLOT_LIMIT];
    uint8_t *rgb;
    double started_s;
} Runner;

bool job_has(const Job *job, StepKind kind)
{
    for (size_t i = 0; i < job->step_count; i++)
        if (job->steps[i].kind == kind)
            return true;
    return false;
}

static void prepare(Runner *runner)
{
    GpuContext *context = &runner->queue.context;
    const Device *device = runner->queue.device;
    const Screen *screen = runner->screen;
    const Job *job = runner->job;
    Display display = job->display;
    if (!device->timestamp_mask && job_has(job, STEP_TIME))
        context->failed = !error_set(&context->error, ERROR_DEVICE, "%s has no timestamps, so it cannot time a frame",
                                     device->info.name);

    runner->target = gpu_image_create(context, &(ImageInfo){"eye image", screen->format, display.width, display.height,
                                                            display.view_count, 1, IMAGE_READ_BACK});
    size_t pixel_count = job_has(job, STEP_PICTURE) ? (size_t)display.width * display.height * display.view_count : 0;
    runner->rgb = GPU_NEW(context, uint8_t, 3 * pixel_count);
    for (uint32_t slot = 0; slot < runner->queue.slot_count; slot++)
        runner->pixels[slot] = gpu_buffer_create(context, "read-back buffer", 4 * pixel_count,
                                                 VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_READBACK);
    if (context->failed)
        return;

    VkImage targets[SCREEN_IMAGE_LIMIT + 1];
    for (uint32_t i = 0; i <= screen->image_count; i++)
        targets[i] = i < screen->image_count ? screen->images[i] : runner->target->handle;
    RendererInfo info = {.world = &job->world,
                         .display = display,
                         .target_format = screen->format,
                         .targets = targets,
                         .target_count = screen->image_count + 1};
    for (size_t i = 0; i < job->step_count; i++)
        for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
            info.technique_masks[feature] |= 1u << job->steps[i].techniques.of[feature];
    frame_queue_load(&runner->queue, info);
}

static void record_read_back(const Runner *runner, VkCommandBuffer commands)
{
    Display display = runner->job->display;
    VkImageMemoryBarrier to_copy = gpu_image_barrier(runner->target, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                                     VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_ACCESS_TRANSFER_READ_BIT);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &to_copy);
    VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, display.view_count},
                                .imageExtent = {display.width, display.height, 1}};
    vkCmdCopyImageToBuffer(commands, runner->target->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           runner->pixels[frame_queue_next_slot(&runner->queue)].handle, 1, &region);
    VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 0, nullptr);
}

static void start_step(Runner *runner, uint32_t index)
{
    GpuContext *context = &runner->queue.context;
    const Screen *screen = runner->screen;
    const Step *step = &runner->job->steps[index];
    FrameRequest request = {
        .target = screen->image_count, .state = &runner->job->states[step->state], .techniques = step->techniques};
    /* Asking for a screen's images to be readable could cost them their compression, and so change the times. */
    bool shown = screen->image_count && step->kind != STEP_PICTURE;
    if (shown)
        context->failed = !screen->acquire(screen->context, &request.target, &context->error);

    VkCommandBuffer commands = frame_queue_record(&runner->queue, request, index, step->kind == STEP_INSPECT);
    if (commands && step->kind == STEP_PICTURE)
        record_read_back(runner, commands);
    if (frame_queue_submit(&runner->queue, VK_NULL_HANDLE, VK_NULL_HANDLE) && shown)
        context->failed = !screen->present(screen->context, &context->error);
}

static const uint8_t *views_side_by_side(const Runner *runner, const uint8_t *layers)
{
    Display display = runner->job->display;
    uint8_t *to = runner->rgb;
    int red = runner->target->info.format == VK_FORMAT_B8G8R8A8_SRGB ? 2 : 0;
    for (size_t y = 0; y < display.height; y++) {
        for (size_t view = 0; view < display.view_count; view++) {
            const uint8_t *from = layers + 4 * (view * display.height + y) * display.width;
            for (size_t x = 0; x < display.width; x++, from += 4, to += 3)
                to[0] = from[red], to[1] = from[1], to[2] = from[2 - red];
        }
    }
    return runner->rgb;
}

/* False if the job ends here. */
static bool finish_step(Runner *runner)
{
    const Sample *finished = frame_queue_finish(&runner->queue);
    if (!finished)
        return false;
    Sample sample = *finished;
    sample.finished_s = wall_seconds() - runner->started_s;
    sample.stats.memory_bytes += runner->target->memory_bytes;
    StepKind kind = runner->job->steps[sample.step].kind;
    const uint8_t *pixels = runner->pixels[sample.step % runner->queue.slot_count].mapped;
    return kind == STEP_WARM_UP ||
           runner->sink->take(runner->sink->context, &sample,
                              kind == STEP_PICTURE ? views_side_by_side(runner, pixels) : nullptr);
}

bool runner_run_on(const Device *device, const Screen *screen, const Job *job, const SampleSink *sink, Error *error)
{
    Runner runner = {.screen = screen, .job = job, .sink = sink};
    FrameQueue *queue = &runner.queue;
    frame_queue_start(queue, device);
    prepare(&runner);

    runner.started_s = wall_seconds();
    while (!queue->context.failed) {
        if (queue->submitted < job->step_count && !frame_queue_is_full(queue))
            start_step(&runner, (uint32_t)queue->submitted);
        else if (!finish_step(&runner))
            break;
    }
    return frame_queue_end(queue, error);
}

bool runner_run(const Device *device, const Job *job, const SampleSink *sink, Error *error)
{
    return runner_run_on(device, &(Screen){.format = VK_FORMAT_R8G8B8A8_SRGB}, job, sink, error);
}
