#include "passes/gpu.h"

#include "passes/gpu/quirks.h"

#include <stdlib.h>
#include <string.h>

static const char *result_cause(VkResult result)
{
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_MEMORY_MAP_FAILED:
        return "out of memory; try a smaller scene, eye size or MSAA";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "out of GPU memory; try a smaller scene, eye size or MSAA";
    case VK_ERROR_DEVICE_LOST:
        return "the device was lost: its driver crashed, hung or was reset";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return "no Vulkan driver was found; on Debian, install mesa-vulkan-drivers";
    case VK_ERROR_LAYER_NOT_PRESENT:
        return "a layer is missing; on Debian, install vulkan-validationlayers";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
    case VK_ERROR_FEATURE_NOT_PRESENT:
        return "the driver lacks an extension or feature that is needed";
    case VK_ERROR_INITIALIZATION_FAILED:
        return "the driver could not start";
    case VK_ERROR_TOO_MANY_OBJECTS:
        return "the driver's limit on objects was reached; try fewer textures";
    default:
        return "the driver gave an error";
    }
}

bool gpu_check(VkResult result, const char *what, Error *error)
{
    if (result == VK_SUCCESS)
        return true;
    return error_set(error, ERROR_DEVICE, "cannot %s: %s (VkResult %d)", what, result_cause(result), result);
}

static const char *missing_extension(VkPhysicalDevice physical_device, const GpuRequirements *requirements)
{
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical_device, nullptr, &count, nullptr);
    VkExtensionProperties *offered = calloc(count + 1, sizeof *offered);
    if (!offered || vkEnumerateDeviceExtensionProperties(physical_device, nullptr, &count, offered) < 0)
        count = 0;

    const char *missing = nullptr;
    for (uint32_t needed = 0; needed < requirements->extension_count && !missing; needed++) {
        missing = requirements->extensions[needed];
        for (uint32_t i = 0; i < count && missing; i++)
            if (strcmp(offered[i].extensionName, missing) == 0)
                missing = nullptr;
    }
    free(offered);
    return missing;
}

bool gpu_requirements(VkPhysicalDevice physical_device, GpuRequirements *requirements, Error *error)
{
    *requirements = (GpuRequirements){
        .features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                     .pNext = &requirements->multiview,
                     .features.shaderClipDistance = VK_TRUE},
        .multiview = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES, .multiview = VK_TRUE},
        .extensions = {VK_KHR_CREATE_RENDERPASS_2_EXTENSION_NAME, VK_KHR_DEPTH_STENCIL_RESOLVE_EXTENSION_NAME},
        .extension_count = 2,
    };
    if (quirks_of(physical_device).needs_view_fences) {
        requirements->multi_draw = (VkPhysicalDeviceMultiDrawFeaturesEXT){
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTI_DRAW_FEATURES_EXT, .multiDraw = VK_TRUE};
        requirements->multiview.pNext = &requirements->multi_draw;
        requirements->extensions[requirements->extension_count++] = VK_EXT_MULTI_DRAW_EXTENSION_NAME;
    }

    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceProperties(physical_device, &properties);
    vkGetPhysicalDeviceFeatures(physical_device, &features);

    /* Every Vulkan 1.1 device has multiview. */
    const char *missing = properties.apiVersion < VK_API_VERSION_1_1 ? "Vulkan 1.1"
                          : !features.shaderClipDistance             ? "clip distances"
                                                                     : missing_extension(physical_device, requirements);
    return !missing || error_set(error, ERROR_DEVICE, "%s lacks %s", properties.deviceName, missing);
}
