#include "bench/xr/eye_images.h"

enum { FORMAT_LIMIT = 256 };

static const XrDuration PATIENCE_NS = 30000000000;

/* The runtime lists its favourite first. One that is not sRGB would be taken as linear, and show other colours. */
static bool choose_format(const Session *session, VkFormat *format, Error *error)
{
    int64_t offered[FORMAT_LIMIT];
    uint32_t count;
    if (!xr_check(xrEnumerateSwapchainFormats(session->handle, FORMAT_LIMIT, &count, offered), "list formats", error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        *format = (VkFormat)offered[i];
        if (*format == VK_FORMAT_R8G8B8A8_SRGB || *format == VK_FORMAT_B8G8R8A8_SRGB)
            return true;
    }
    return error_set(error, ERROR_DEVICE, "%s offers no 8-bit sRGB swapchain", session->runtime.name);
}

static bool list_images(EyeImages *images, Error *error)
{
    XrSwapchainImageVulkan2KHR listed[SCREEN_IMAGE_LIMIT];
    for (size_t i = 0; i < SCREEN_IMAGE_LIMIT; i++)
        listed[i] = (XrSwapchainImageVulkan2KHR){.type = XR_TYPE_SWAPCHAIN_IMAGE_VULKAN2_KHR};
    if (!xr_check(xrEnumerateSwapchainImages(images->handle, SCREEN_IMAGE_LIMIT, &images->count,
                                             (XrSwapchainImageBaseHeader *)listed),
                  "list a swapchain's images", error))
        return false;
    for (uint32_t i = 0; i < images->count; i++)
        images->images[i] = listed[i].image;
    return true;
}

bool eye_images_create(EyeImages *images, const Session *session, Display display, Error *error)
{
    *images = (EyeImages){};
    const XrViewConfigurationView *eye = &session->runtime.eye;
    if (display.width > eye->maxImageRectWidth || display.height > eye->maxImageRectHeight)
        return error_set(error, ERROR_DEVICE, "an eye is %ux%u, but %s takes at most %ux%u; lower --scale",
                         display.width, display.height, session->runtime.name, eye->maxImageRectWidth,
                         eye->maxImageRectHeight);
    if (!choose_format(session, &images->format, error))
        return false;

    XrSwapchainCreateInfo info = {.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                  .usageFlags =
                                      XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_SAMPLED_BIT,
                                  .format = images->format,
                                  .sampleCount = 1,
                                  .width = display.width,
                                  .height = display.height,
                                  .faceCount = 1,
                                  .arraySize = display.view_count,
                                  .mipCount = 1};
    XrSwapchain handle;
    if (!xr_check(xrCreateSwapchain(session->handle, &info, &handle), "make a swapchain", error))
        return false;
    images->handle = handle;
    for (uint32_t view = 0; view < EYE_COUNT; view++)
        images->views[view] =
            (XrSwapchainSubImage){.swapchain = handle,
                                  .imageRect.extent = {(int32_t)display.width, (int32_t)display.height},
                                  .imageArrayIndex = view % display.view_count};
    return list_images(images, error);
}

void eye_images_destroy(EyeImages *images)
{
    if (images->handle)
        xrDestroySwapchain(images->handle);
    *images = (EyeImages){};
}

bool eye_images_acquire(const EyeImages *images, uint32_t *index, Error *error)
{
    if (!xr_check(xrAcquireSwapchainImage(images->handle, nullptr, index), "get an image", error))
        return false;
    XrSwapchainImageWaitInfo wait = {.type = XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, .timeout = PATIENCE_NS};
    XrResult result = xrWaitSwapchainImage(images->handle, &wait);
    return xr_check(result == XR_TIMEOUT_EXPIRED ? XR_ERROR_RUNTIME_FAILURE : result, "wait for an image", error);
}

bool eye_images_release(const EyeImages *images, Error *error)
{
    return xr_check(xrReleaseSwapchainImage(images->handle, nullptr), "hand an image back", error);
}
