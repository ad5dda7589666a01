/* A renderer and its frames in flight, each one timed. Jobs, the headset and the window all draw through it.
 * The first failure sticks in `context`, and later calls do nothing. */
#pragma once

#include "bench/runner/meter.h"

enum { FRAME_SLOT_LIMIT = 3 };

typedef struct {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence finished;
    Meter meter;
    Sample sample;
} FrameSlot;

/* It must stay at its address. */
typedef struct {
    GpuContext context; /* may own the caller's images and buffers too */
    const Device *device;
    Renderer *renderer;
    FrameSlot slots[FRAME_SLOT_LIMIT];
    uint32_t slot_count;
    uint64_t submitted, finished; /* frame N uses slot N % slot_count */
} FrameQueue;

void frame_queue_start(FrameQueue *queue, const Device *device);

/* Makes the renderer. The info's `gpu` and `frames_in_flight` are filled in here. */
void frame_queue_load(FrameQueue *queue, RendererInfo info);

/* Waits for the GPU and destroys everything. False, with the first failure, if there was one. Accepts a zeroed queue,
 * and leaves one. */
bool frame_queue_end(FrameQueue *queue, Error *error);

static inline bool frame_queue_is_full(const FrameQueue *queue)
{
    return queue->submitted - queue->finished == queue->slot_count;
}

static inline uint32_t frame_queue_next_slot(const FrameQueue *queue)
{
    return (uint32_t)(queue->submitted % queue->slot_count);
}

/* Records the next frame into a queue that is not full. The request's `commands`, `slot` and `observer` are filled in
 * here, and `step` comes back in its sample. What the caller adds to the commands is not timed. nullptr on failure. */
VkCommandBuffer frame_queue_record(FrameQueue *queue, FrameRequest request, uint32_t step, bool inspecting);

/* Either semaphore may be null. The frame's clock starts after the wait. */
bool frame_queue_submit(FrameQueue *queue, VkSemaphore wait, VkSemaphore signal);

/* Waits for the oldest frame in flight. nullptr if there is none, or on failure. */
const Sample *frame_queue_finish(FrameQueue *queue);
