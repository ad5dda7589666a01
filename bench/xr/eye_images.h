/* A session's swapchain: sRGB, with a layer for each view and one sample, for MSAA to be resolved into. */
#pragma once

#include "bench/runner/runner.h"
#include "bench/xr/session.h"

typedef struct {
    XrSwapchain handle;
    VkFormat format;
    VkImage images[SCREEN_IMAGE_LIMIT];
    uint32_t count;
    XrSwapchainSubImage views[EYE_COUNT]; /* with one layer, both eyes see it */
} EyeImages;

bool eye_images_create(EyeImages *images, const Session *session, Display display, Error *error);

/* The GPU must have finished with them. Accepts zeroed images. */
void eye_images_destroy(EyeImages *images);

/* Waits until the next image may be drawn to. */
bool eye_images_acquire(const EyeImages *images, uint32_t *index, Error *error);

/* Once the drawing has been submitted. */
bool eye_images_release(const EyeImages *images, Error *error);
