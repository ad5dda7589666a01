#include "bench/window/window.h"

#include "bench/live/panel.h"

enum { FORMAT_LIMIT = 256, USUAL_HZ = 60, LEAST_SIDE = 64, PANEL_MARGIN = 8, HEIGHT_PER_PANEL_DOT = 512 };

/* A hidden window may never be given an image, and must still heed a request to close. */
static const uint64_t ACQUIRE_PATIENCE_NS = 1000000000;

static bool glfw_failed(const char *what, const char *advice, Error *error)
{
    const char *cause = nullptr;
    glfwGetError(&cause);
    return error_set(error, ERROR_DEVICE, "cannot %s (%s); %s", what, cause ? cause : "no cause was given", advice);
}

static bool open_surface(Window *window, const char *device_name, Error *error)
{
    DeviceRequest request = {.name = device_name, .swapchain = true};
    request.instance_extensions = glfwGetRequiredInstanceExtensions(&request.instance_extension_count);
    if (!request.instance_extensions)
        return glfw_failed("draw to a window with Vulkan", "on Debian, install mesa-vulkan-drivers", error);
    const Gpu *gpu = &window->device.gpu;
    VkBool32 presents = false;
    return device_open(&window->device, &request, error) &&
           gpu_check(glfwCreateWindowSurface(gpu->instance, window->handle, nullptr, &window->surface),
                     "draw to the window", error) &&
           gpu_check(vkGetPhysicalDeviceSurfaceSupportKHR(gpu->physical_device, gpu->queue_family, window->surface,
                                                          &presents),
                     "ask about the window", error) &&
           (presents || error_set(error, ERROR_DEVICE, "%s cannot draw to this display; choose another with --device",
                                  window->device.info.name));
}

bool window_open(Window *window, VkExtent2D size, const char *device_name, Error *error)
{
    *window = (Window){.stale = true, .period_s = 1.0 / USUAL_HZ};
    if (!glfwInit())
        return glfw_failed("open a display",
                           "run this on a desktop or under xvfb-run, or use `passbench render`, which needs none",
                           error);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window->handle = glfwCreateWindow((int)size.width, (int)size.height, "passbench", nullptr, nullptr);
    if (!window->handle)
        return glfw_failed("open a window", "`passbench render` needs none", error);
    glfwSetWindowSizeLimits(window->handle, LEAST_SIDE, LEAST_SIDE, GLFW_DONT_CARE, GLFW_DONT_CARE);
    return open_surface(window, device_name, error);
}

static void destroy_swapchain(Window *window)
{
    if (!window->swapchain)
        return;
    vkDeviceWaitIdle(window->device.gpu.device);
    gpu_context_end(&window->semaphores);
    vkDestroySwapchainKHR(window->device.gpu.device, window->swapchain, nullptr);
    window->swapchain = VK_NULL_HANDLE;
}

bool window_close(Window *window, Error *error)
{
    destroy_swapchain(window);
    if (window->surface)
        vkDestroySurfaceKHR(window->device.gpu.instance, window->surface, nullptr);
    device_close(&window->device);
    glfwTerminate();
    return device_is_valid(&window->device, error);
}

VkExtent2D window_size(const Window *window)
{
    int width = 0, height = 0;
    if (!glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED))
        glfwGetFramebufferSize(window->handle, &width, &height);
    return (VkExtent2D){(uint32_t)width, (uint32_t)height};
}

/* A copy between sRGB images keeps every value. */
static bool choose_format(const Window *window, VkFormat *format, Error *error)
{
    VkSurfaceFormatKHR offered[FORMAT_LIMIT];
    uint32_t count = FORMAT_LIMIT;
    if (vkGetPhysicalDeviceSurfaceFormatsKHR(window->device.gpu.physical_device, window->surface, &count, offered) < 0)
        count = 0;
    for (uint32_t i = 0; i < count; i++) {
        *format = offered[i].format;
        if (offered[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (*format == VK_FORMAT_B8G8R8A8_SRGB || *format == VK_FORMAT_R8G8B8A8_SRGB))
            return true;
    }
    return error_set(error, ERROR_DEVICE, "the display offers no 8-bit sRGB format");
}

static void create_semaphores(GpuContext *context, VkSemaphore *semaphores, uint32_t count)
{
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (uint32_t i = 0; i < count; i++)
        gpu_own(context, vkCreateSemaphore(context->gpu.device, &info, nullptr, &semaphores[i]),
                VK_OBJECT_TYPE_SEMAPHORE, &semaphores[i], "swapchain semaphore");
}

static bool create_swapchain(Window *window, Error *error)
{
    const Gpu *gpu = &window->device.gpu;
    VkSurfaceCapabilitiesKHR can;
    VkFormat format;
    if (!gpu_check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical_device, window->surface, &can),
                   "ask about the window", error) ||
        !choose_format(window, &format, error))
        return false;
    window->size = can.currentExtent.width == UINT32_MAX ? window_size(window) : can.currentExtent;
    VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                     .surface = window->surface,
                                     .minImageCount = can.minImageCount,
                                     .imageFormat = format,
                                     .imageExtent = window->size,
                                     .imageArrayLayers = 1,
                                     .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                     .preTransform = can.currentTransform,
                                     .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                     .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                     .clipped = true};
    VkSwapchainKHR swapchain;
    if (!gpu_check(vkCreateSwapchainKHR(gpu->device, &info, nullptr, &swapchain), "make the window's images", error))
        return false;
    window->swapchain = swapchain;
    window->stale = false;

    GpuContext *context = &window->semaphores;
    uint32_t count = SCREEN_IMAGE_LIMIT;
    gpu_context_start(context, gpu);
    gpu_succeeded(context, vkGetSwapchainImagesKHR(gpu->device, swapchain, &count, window->images),
                  "list the window's images");
    create_semaphores(context, window->drawn, count);
    create_semaphores(context, window->acquired, FRAME_SLOT_LIMIT);
    if (context->failed)
        *error = context->error;
    return !context->failed;
}

static bool check_swapchain(Window *window, VkResult result, const char *what, Error *error)
{
    bool stale = result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR;
    window->stale |= stale;
    return stale || gpu_check(result, what, error);
}

/* The monitor under the window's middle. Wayland tells no window where it is, so there it is the one at the origin. */
static void follow_monitor(Window *window)
{
    int x, y, width, height, count;
    glfwGetWindowPos(window->handle, &x, &y);
    glfwGetWindowSize(window->handle, &width, &height);
    VkOffset2D middle = {x + width / 2, y + height / 2};
    if (middle.x == window->middle.x && middle.y == window->middle.y)
        return;
    window->middle = middle;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    /* The primary one is listed first, and has the last word where monitors mirror each other. */
    for (int i = count - 1; i >= 0; i--) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        glfwGetMonitorPos(monitors[i], &x, &y);
        if (mode && mode->refreshRate > 0 && middle.x >= x && middle.x < x + mode->width && middle.y >= y &&
            middle.y < y + mode->height)
            window->period_s = 1.0 / mode->refreshRate;
    }
}

bool window_acquire(Window *window, uint32_t slot, bool *ready, Error *error)
{
    VkExtent2D size = window_size(window);
    *ready = size.width && size.height;
    if (!*ready)
        return true;
    follow_monitor(window);
    if (window->stale || size.width != window->size.width || size.height != window->size.height) {
        destroy_swapchain(window);
        if (!create_swapchain(window, error))
            return false;
    }
    VkResult result = vkAcquireNextImageKHR(window->device.gpu.device, window->swapchain, ACQUIRE_PATIENCE_NS,
                                            window->acquired[slot], VK_NULL_HANDLE, &window->image);
    *ready = result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
    return result == VK_TIMEOUT || result == VK_NOT_READY ||
           check_swapchain(window, result, "get the window's next image", error);
}

static void change_layout(const Window *window, VkCommandBuffer commands, VkImageLayout from, VkImageLayout to)
{
    GpuImage image = {.handle = window->images[window->image], .info.layers = 1, .levels = 1};
    VkAccessFlags next = to == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR ? 0 : VK_ACCESS_TRANSFER_WRITE_BIT;
    VkImageMemoryBarrier barrier = gpu_image_barrier(&image, from, VK_ACCESS_TRANSFER_WRITE_BIT, to, next);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                         nullptr, 1, &barrier);
}

static void stretch(const Window *window, VkCommandBuffer commands, const GpuImage *source, VkRect2D to,
                    VkFilter filter)
{
    VkImageBlit region = {
        .srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .srcOffsets[1] = {(int32_t)source->info.width, (int32_t)source->info.height, 1},
        .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .dstOffsets = {{to.offset.x, to.offset.y, 0},
                       {to.offset.x + (int32_t)to.extent.width, to.offset.y + (int32_t)to.extent.height, 1}}};
    vkCmdBlitImage(commands, source->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, window->images[window->image],
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region, filter);
}

void window_record_copy(const Window *window, VkCommandBuffer commands, const GpuImage *frame, const GpuImage *panel)
{
    const VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkExtent2D size = window->size;
    change_layout(window, commands, VK_IMAGE_LAYOUT_UNDEFINED, writable);
    bool same_size = frame->info.width == size.width && frame->info.height == size.height;
    stretch(window, commands, frame, (VkRect2D){.extent = size}, same_size ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);

    uint32_t dot = 1 + size.height / HEIGHT_PER_PANEL_DOT;
    VkRect2D corner = {{PANEL_MARGIN, PANEL_MARGIN}, {PANEL_WIDTH / PANEL_DOT * dot, PANEL_HEIGHT / PANEL_DOT * dot}};
    if (panel && PANEL_MARGIN + corner.extent.width <= size.width &&
        PANEL_MARGIN + corner.extent.height <= size.height) {
        change_layout(window, commands, writable, writable);
        stretch(window, commands, panel, corner, VK_FILTER_NEAREST);
    }
    change_layout(window, commands, writable, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

bool window_present(Window *window, Error *error)
{
    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &window->drawn[window->image],
                             .swapchainCount = 1,
                             .pSwapchains = &window->swapchain,
                             .pImageIndices = &window->image};
    return check_swapchain(window, vkQueuePresentKHR(window->device.gpu.queue, &info), "show a frame", error);
}
