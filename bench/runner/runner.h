/* Draws a job's steps on a device and measures them. Needs only libc and Vulkan. */
#pragma once

#include "bench/runner/device.h"

/* True also when the sink ends the job early. */
bool runner_run(const Device *device, const Job *job, const SampleSink *sink, Error *error);

enum { SCREEN_IMAGE_LIMIT = 16 };

/* Somewhere that shows frames and sets their pace. Its images have the size and layers of the job's display. */
typedef struct {
    VkFormat format; /* RGBA or BGRA, with 8 bits a channel, sRGB */
    const VkImage *images;
    uint32_t image_count;
    bool (*acquire)(void *context, uint32_t *image, Error *error); /* waits until a frame is wanted */
    bool (*present)(void *context, Error *error);                  /* once that frame has been submitted */
    void *context;
} Screen;

/* The same, with every step but the pictures going to the screen. */
bool runner_run_on(const Device *device, const Screen *screen, const Job *job, const SampleSink *sink, Error *error);

bool job_has(const Job *job, StepKind kind);
