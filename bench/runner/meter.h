/* Measures frames on the GPU: one meter for each frame in flight. No timestamp is written inside a render pass. */
#pragma once

#include "bench/runner/device.h"
#include "passes/gpu/context.h"

enum { METERED_PASS_LIMIT = 16 };

typedef struct {
    const Device *device;
    VkQueryPool timestamps, samples_passed;
    bool inspecting;
    PassObserver observer;
    uint32_t pass_count;
    PassKind pass_kinds[METERED_PASS_LIMIT];
    uint32_t pass_samples[METERED_PASS_LIMIT];
} Meter;

/* The context owns its queries. The meter must stay at its address. */
void meter_create(Meter *meter, GpuContext *context, const Device *device);

/* Waits for all earlier work on the queue, so that no frame is charged for the one before, and starts the clock.
 * Returns the observer for the frame's request: nullptr unless it is to be inspected pass by pass. */
const PassObserver *meter_begin(Meter *meter, VkCommandBuffer commands, bool inspecting);

void meter_end(Meter *meter, VkCommandBuffer commands);

/* Once the frame's fence has been signalled: fills in gpu_ms, and what an inspection found. */
bool meter_read(const Meter *meter, Sample *sample, Error *error);
