#include "bench/xr/runtime.h"

#include <openxr/openxr_reflection.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OFFERED_LIMIT = 512, ENABLED_LIMIT = 8 };

#define WITHOUT_HEADSET "or use `passbench view`, which needs no headset"

static const char *result_name(XrResult result)
{
#define RESULT_NAME(name, value) {name, #name},
    static const struct {
        XrResult result;
        const char *name;
    } names[] = {XR_LIST_ENUM_XrResult(RESULT_NAME)};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].result == result)
            return names[i].name;
    return "an unknown result";
}

bool xr_check(XrResult result, const char *what, Error *error)
{
    if (XR_SUCCEEDED(result))
        return true;
    bool gone =
        result == XR_ERROR_INSTANCE_LOST || result == XR_ERROR_SESSION_LOST || result == XR_ERROR_RUNTIME_FAILURE;
    return error_set(error, ERROR_DEVICE, "OpenXR cannot %s: %s%s", what, result_name(result),
                     gone ? "; the runtime has failed or gone away, so start it again" : "");
}

PFN_xrVoidFunction runtime_function(const Runtime *runtime, const char *name)
{
    PFN_xrVoidFunction function = nullptr;
    xrGetInstanceProcAddr(runtime->instance, name, &function);
    return function;
}

static XRAPI_ATTR XrBool32 XRAPI_CALL on_complaint(XrDebugUtilsMessageSeverityFlagsEXT severity,
                                                   XrDebugUtilsMessageTypeFlagsEXT types,
                                                   const XrDebugUtilsMessengerCallbackDataEXT *data, void *context)
{
    (void)severity, (void)types;
    Device *device = context;
    if (device->complaint_count++ == 0)
        error_set(&device->first_complaint, ERROR_DEVICE, "OpenXR's validation reports, in %s: %s", data->functionName,
                  data->message);
    return XR_FALSE;
}

static bool start_listening(Runtime *runtime, Error *error)
{
    XrDebugUtilsMessengerCreateInfoEXT info = {.type = XR_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                               .messageSeverities = XR_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                    XR_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                               .messageTypes = XR_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                               .userCallback = on_complaint,
                                               .userData = &runtime->device};
    /* Debian's layer calls no messenger until some object has a name. */
    XrDebugUtilsObjectNameInfoEXT name = {.type = XR_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                          .objectType = XR_OBJECT_TYPE_INSTANCE,
                                          .objectHandle = (uint64_t)runtime->instance,
                                          .objectName = "passbench"};
    return xr_check(XR_FUNCTION(runtime, xrSetDebugUtilsObjectNameEXT)(runtime->instance, &name), "name its instance",
                    error) &&
           xr_check(XR_FUNCTION(runtime, xrCreateDebugUtilsMessengerEXT)(runtime->instance, &info, &runtime->messenger),
                    "listen to the validation layer", error);
}

typedef struct {
    XrExtensionProperties offered[OFFERED_LIMIT];
    uint32_t offered_count;
    const char *enabled[ENABLED_LIMIT];
    uint32_t enabled_count;
} Extensions;

static bool enable(Extensions *extensions, const char *name)
{
    for (uint32_t i = 0; i < extensions->offered_count; i++) {
        if (strcmp(extensions->offered[i].extensionName, name) == 0) {
            extensions->enabled[extensions->enabled_count++] = name;
            return true;
        }
    }
    return false;
}

static bool no_runtime(XrResult result, Error *error)
{
    return error_set(
        error, ERROR_DEVICE,
        "no OpenXR runtime answers (%s); start one, such as Monado, WiVRn or SteamVR, and make it the "
        "active runtime or name its manifest in XR_RUNTIME_JSON; for a Quest on a cable, add --adb; " WITHOUT_HEADSET,
        result_name(result));
}

static bool choose_extensions(Runtime *runtime, Extensions *extensions, Error *error)
{
    for (size_t i = 0; i < OFFERED_LIMIT; i++)
        extensions->offered[i].type = XR_TYPE_EXTENSION_PROPERTIES;
    XrResult result =
        xrEnumerateInstanceExtensionProperties(nullptr, OFFERED_LIMIT, &extensions->offered_count, extensions->offered);
    if (XR_FAILED(result))
        return no_runtime(result, error);
    runtime->has_visibility_mask = enable(extensions, XR_KHR_VISIBILITY_MASK_EXTENSION_NAME);
    runtime->has_refresh_rates = enable(extensions, XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME);
    runtime->has_performance_levels = enable(extensions, XR_EXT_PERFORMANCE_SETTINGS_EXTENSION_NAME);
    return enable(extensions, XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME) ||
           error_set(error, ERROR_DEVICE,
                     "the OpenXR runtime lacks XR_KHR_vulkan_enable2; update it, " WITHOUT_HEADSET);
}

static bool create_instance(Runtime *runtime, Platform platform, Error *error)
{
    Extensions extensions = {};
    if (!choose_extensions(runtime, &extensions, error))
        return false;
    if (platform.extension)
        enable(&extensions, platform.extension);
    bool validates = validation_is_wanted();
    if (validates)
        extensions.enabled[extensions.enabled_count++] = XR_EXT_DEBUG_UTILS_EXTENSION_NAME;

    XrInstanceCreateInfo info = {
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        .next = platform.create_info,
        .applicationInfo = {.applicationName = "passbench", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
        .enabledApiLayerCount = validates,
        .enabledApiLayerNames = (const char *[]){"XR_APILAYER_LUNARG_core_validation"},
        .enabledExtensionCount = extensions.enabled_count,
        .enabledExtensionNames = extensions.enabled};
    XrInstance instance;
    XrResult result = xrCreateInstance(&info, &instance);
    if (result == XR_ERROR_RUNTIME_UNAVAILABLE || result == XR_ERROR_RUNTIME_FAILURE ||
        result == XR_ERROR_INSTANCE_LOST)
        return no_runtime(result, error);
    if (!xr_check(result, "start", error))
        return false;
    runtime->instance = instance;
    return true;
}

static bool find_headset(Runtime *runtime, Error *error)
{
    XrInstanceProperties properties = {.type = XR_TYPE_INSTANCE_PROPERTIES};
    if (!xr_check(xrGetInstanceProperties(runtime->instance, &properties), "name its runtime", error))
        return false;
    XrVersion version = properties.runtimeVersion;
    snprintf(runtime->name, sizeof runtime->name, "%s %u.%u.%u", properties.runtimeName, XR_VERSION_MAJOR(version),
             XR_VERSION_MINOR(version), XR_VERSION_PATCH(version));

    XrSystemGetInfo wanted = {.type = XR_TYPE_SYSTEM_GET_INFO, .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrResult result = xrGetSystem(runtime->instance, &wanted, &runtime->system);
    if (result == XR_ERROR_FORM_FACTOR_UNAVAILABLE || result == XR_ERROR_FORM_FACTOR_UNSUPPORTED)
        return error_set(error, ERROR_DEVICE, "%s finds no headset; connect one and wake it, " WITHOUT_HEADSET,
                         runtime->name);
    return xr_check(result, "find a headset", error);
}

static bool describe_headset(Runtime *runtime, Error *error)
{
    const XrViewConfigurationType stereo = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;
    XrSystemProperties properties = {.type = XR_TYPE_SYSTEM_PROPERTIES};
    XrViewConfigurationView eyes[EYE_COUNT] = {{.type = XR_TYPE_VIEW_CONFIGURATION_VIEW},
                                               {.type = XR_TYPE_VIEW_CONFIGURATION_VIEW}};
    XrEnvironmentBlendMode modes[8];
    uint32_t count;
    if (!xr_check(xrGetSystemProperties(runtime->instance, runtime->system, &properties), "describe the headset",
                  error) ||
        !xr_check(
            xrEnumerateViewConfigurationViews(runtime->instance, runtime->system, stereo, EYE_COUNT, &count, eyes),
            "show two eyes", error) ||
        !xr_check(xrEnumerateEnvironmentBlendModes(runtime->instance, runtime->system, stereo, COUNT_OF(modes), &count,
                                                   modes),
                  "list blend modes", error))
        return false;
    memcpy(runtime->headset_name, properties.systemName, sizeof runtime->headset_name);
    runtime->eye = eyes[EYE_LEFT];
    runtime->blend_mode = modes[0];
    for (uint32_t i = 0; i < count; i++)
        if (modes[i] == XR_ENVIRONMENT_BLEND_MODE_OPAQUE)
            runtime->blend_mode = modes[i];
    return true;
}

static bool make_vulkan_instance(void *context, const VkInstanceCreateInfo *info, VkInstance *instance, Error *error)
{
    const Runtime *runtime = context;
    /* A runtime refuses a session unless this was asked. Its lowest version is 1.0 or 1.1 everywhere. */
    XrGraphicsRequirementsVulkan2KHR needs = {.type = XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN2_KHR};
    XrVulkanInstanceCreateInfoKHR request = {.type = XR_TYPE_VULKAN_INSTANCE_CREATE_INFO_KHR,
                                             .systemId = runtime->system,
                                             .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
                                             .vulkanCreateInfo = info};
    VkResult result = VK_SUCCESS;
    return xr_check(
               XR_FUNCTION(runtime, xrGetVulkanGraphicsRequirements2KHR)(runtime->instance, runtime->system, &needs),
               "say what it needs of Vulkan", error) &&
           xr_check(XR_FUNCTION(runtime, xrCreateVulkanInstanceKHR)(runtime->instance, &request, instance, &result),
                    "start Vulkan", error) &&
           gpu_check(result, "start Vulkan", error);
}

static bool choose_vulkan_device(void *context, VkInstance instance, VkPhysicalDevice *device, Error *error)
{
    const Runtime *runtime = context;
    XrVulkanGraphicsDeviceGetInfoKHR request = {
        .type = XR_TYPE_VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR, .systemId = runtime->system, .vulkanInstance = instance};
    return xr_check(XR_FUNCTION(runtime, xrGetVulkanGraphicsDevice2KHR)(runtime->instance, &request, device),
                    "find the headset's Vulkan device", error);
}

static bool make_vulkan_device(void *context, VkPhysicalDevice physical_device, const VkDeviceCreateInfo *info,
                               VkDevice *device, Error *error)
{
    const Runtime *runtime = context;
    XrVulkanDeviceCreateInfoKHR request = {.type = XR_TYPE_VULKAN_DEVICE_CREATE_INFO_KHR,
                                           .systemId = runtime->system,
                                           .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
                                           .vulkanPhysicalDevice = physical_device,
                                           .vulkanCreateInfo = info};
    VkResult result = VK_SUCCESS;
    return xr_check(XR_FUNCTION(runtime, xrCreateVulkanDeviceKHR)(runtime->instance, &request, device, &result),
                    "open the device", error) &&
           gpu_check(result, "open the device", error);
}

bool runtime_open(Runtime *runtime, Platform platform, Error *error)
{
    *runtime = (Runtime){};
    DeviceMaker maker = {make_vulkan_instance, choose_vulkan_device, make_vulkan_device, runtime};
    return create_instance(runtime, platform, error) && find_headset(runtime, error) &&
           describe_headset(runtime, error) &&
           device_open(&runtime->device, &(DeviceRequest){.maker = &maker}, error) &&
           (!runtime->device.messenger || start_listening(runtime, error));
}

void runtime_close(Runtime *runtime)
{
    device_close(&runtime->device);
    if (runtime->messenger)
        XR_FUNCTION(runtime, xrDestroyDebugUtilsMessengerEXT)(runtime->messenger);
    if (runtime->instance)
        xrDestroyInstance(runtime->instance);
    runtime->messenger = XR_NULL_HANDLE;
    runtime->instance = XR_NULL_HANDLE;
}
