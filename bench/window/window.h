/* A desktop window, the Vulkan device that draws to it, and its swapchain. Frames are drawn elsewhere and copied in,
 * so a window can be resized faster than a renderer can be made. */
#pragma once

#include "bench/runner/frame_queue.h"
#include "bench/runner/runner.h"
#include "passes/gpu/resources.h"

#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>

/* It must stay at its address. */
typedef struct {
    GLFWwindow *handle;
    Device device;
    VkSurfaceKHR surface;
    double period_s;   /* of the monitor that it is on */
    VkOffset2D middle; /* on the desktop, when that was last looked up */

    VkSwapchainKHR swapchain;
    VkExtent2D size;
    bool stale;
    GpuContext semaphores;
    VkImage images[SCREEN_IMAGE_LIMIT];
    VkSemaphore drawn[SCREEN_IMAGE_LIMIT];
    VkSemaphore acquired[FRAME_SLOT_LIMIT];
    uint32_t image;
} Window;

bool window_open(Window *window, VkExtent2D size, const char *device_name, Error *error);

/* Accepts a window that failed to open. False if the validation layers reported anything. */
bool window_close(Window *window, Error *error);

/* Of what is inside its frame, in pixels; zero while it is minimised. */
VkExtent2D window_size(const Window *window);

/* Gets the next `image`, which `acquired[slot]` guards. Clears *ready if there is none to be had just now. */
bool window_acquire(Window *window, uint32_t slot, bool *ready, Error *error);

/* Stretches the frame over that image, and lays the panel, if any, on its corner. Both must be ready to copy from. */
void window_record_copy(const Window *window, VkCommandBuffer commands, const GpuImage *frame, const GpuImage *panel);

/* After commands that signal `drawn[image]`. */
bool window_present(Window *window, Error *error);
