#include "bench/runner/device.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXTENSION_LIMIT = 16 };

typedef struct {
    VkPhysicalDevice handle;
    DeviceInfo info;
    int rank; /* lower is better */
} Candidate;

static VKAPI_ATTR VkBool32 VKAPI_CALL on_complaint(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                   VkDebugUtilsMessageTypeFlagsEXT types,
                                                   const VkDebugUtilsMessengerCallbackDataEXT *data, void *context)
{
    (void)severity, (void)types;
    Device *device = context;
    if (device->complaint_count++ == 0)
        error_set(&device->first_complaint, ERROR_DEVICE, "the validation layers report: %s", data->pMessage);
    return VK_FALSE;
}

static bool start_listening(Device *device, Error *error)
{
    VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_complaint,
        .pUserData = device,
    };
    PFN_vkCreateDebugUtilsMessengerEXT create = (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
        device->gpu.instance, "vkCreateDebugUtilsMessengerEXT");
    return gpu_check(create(device->gpu.instance, &info, nullptr, &device->messenger),
                     "listen to the validation layers", error);
}

static bool instance_offers(const char *extension)
{
    VkExtensionProperties offered[128];
    uint32_t count = COUNT_OF(offered);
    if (vkEnumerateInstanceExtensionProperties(nullptr, &count, offered) < 0)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(offered[i].extensionName, extension) == 0)
            return true;
    return false;
}

bool validation_is_wanted(void)
{
    const char *setting = getenv("PASSBENCH_VALIDATE");
    return setting && strcmp(setting, "1") == 0;
}

static bool create_instance(Device *device, const DeviceRequest *request, Error *error)
{
    bool validates = validation_is_wanted();
    device->gpu.debug_labels = validates || instance_offers(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);

    const char *extensions[EXTENSION_LIMIT];
    uint32_t extension_count = 0;
    if (device->gpu.debug_labels)
        extensions[extension_count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    if (validates)
        extensions[extension_count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    for (uint32_t i = 0; i < request->instance_extension_count && extension_count < EXTENSION_LIMIT; i++)
        extensions[extension_count++] = request->instance_extensions[i];

    VkValidationFeaturesEXT synchronisation = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            (VkValidationFeatureEnableEXT[]){VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT},
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validates ? &synchronisation : nullptr,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pApplicationName = "passbench",
                                                 .apiVersion = VK_API_VERSION_1_1},
        .enabledLayerCount = validates,
        .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions,
    };
    const DeviceMaker *maker = request->maker;
    VkInstance instance;
    if (!(maker ? maker->create_instance(maker->context, &info, &instance, error)
                : gpu_check(vkCreateInstance(&info, nullptr, &instance), "start Vulkan", error)))
        return false;
    device->gpu.instance = instance;
    return !validates || start_listening(device, error);
}

/* Goldens are filed under this name, so it is safe for a folder's. */
static void name_driver(DeviceInfo *info, const VkPhysicalDeviceDriverProperties *driver)
{
    const char *name = driver->driverID == VK_DRIVER_ID_MESA_LLVMPIPE        ? "lavapipe"
                       : driver->driverID == VK_DRIVER_ID_GOOGLE_SWIFTSHADER ? "swiftshader"
                       : *driver->driverName                                 ? driver->driverName
                                                                             : info->name;
    for (size_t i = 0; name[i] && i + 1 < sizeof info->driver; i++)
        info->driver[i] = isalnum((unsigned char)name[i]) ? (char)tolower((unsigned char)name[i]) : '-';
}

static Candidate describe(VkPhysicalDevice handle)
{
    VkPhysicalDeviceDriverProperties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 chain = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    vkGetPhysicalDeviceProperties2(handle, &chain);
    const VkPhysicalDeviceProperties *properties = &chain.properties;

    Candidate candidate = {.handle = handle, .info.software = properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU};
    DeviceInfo *info = &candidate.info;
    snprintf(info->name, sizeof info->name, "%s", properties->deviceName);
    name_driver(info, &driver);
    uint32_t version = properties->driverVersion;
    if (*driver.driverInfo)
        snprintf(info->driver_version, sizeof info->driver_version, "%s", driver.driverInfo);
    else
        snprintf(info->driver_version, sizeof info->driver_version, "%u.%u.%u", VK_VERSION_MAJOR(version),
                 VK_VERSION_MINOR(version), VK_VERSION_PATCH(version));
    version = properties->apiVersion;
    snprintf(info->api_version, sizeof info->api_version, "%u.%u.%u", VK_API_VERSION_MAJOR(version),
             VK_API_VERSION_MINOR(version), VK_API_VERSION_PATCH(version));

    candidate.rank = properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 0
                     : !info->software                                              ? 1
                     : driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE                ? 2
                                                                                    : 3;
    return candidate;
}

static bool find_candidates(VkInstance instance, Candidate candidates[DEVICE_LIMIT], uint32_t *count, Error *error)
{
    VkPhysicalDevice handles[DEVICE_LIMIT];
    *count = DEVICE_LIMIT;
    if (vkEnumeratePhysicalDevices(instance, count, handles) < 0 || !*count)
        return error_set(error, ERROR_DEVICE, "no Vulkan device was found; on Debian, install mesa-vulkan-drivers");
    for (uint32_t i = 0; i < *count; i++) {
        Candidate candidate = describe(handles[i]);
        uint32_t place = i;
        for (; place > 0 && candidates[place - 1].rank > candidate.rank; place--)
            candidates[place] = candidates[place - 1];
        candidates[place] = candidate;
    }
    return true;
}

static bool choose(Device *device, const DeviceRequest *request, Error *error)
{
    if (request->maker)
        return request->maker->choose(request->maker->context, device->gpu.instance, &device->gpu.physical_device,
                                      error);

    Candidate candidates[DEVICE_LIMIT];
    uint32_t count;
    if (!find_candidates(device->gpu.instance, candidates, &count, error))
        return false;
    char known[512] = "";
    for (uint32_t i = 0; i < count; i++) {
        const DeviceInfo *info = &candidates[i].info;
        if (!request->name || strcasestr(info->name, request->name) || strcasestr(info->driver, request->name)) {
            device->gpu.physical_device = candidates[i].handle;
            return true;
        }
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%.200s (%.40s)", i ? ", " : "", info->name, info->driver);
    }
    return error_set(error, ERROR_DEVICE, "no Vulkan device matches \"%s\"; there are: %s", request->name, known);
}

static bool choose_queue(Device *device, Error *error)
{
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(device->gpu.physical_device, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        if (!(families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT))
            continue;
        uint32_t bits = families[i].timestampValidBits;
        device->gpu.queue_family = i;
        device->timestamp_mask = bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
        return true;
    }
    return error_set(error, ERROR_DEVICE, "%s has no graphics queue", device->info.name);
}

static bool create_device(Device *device, const DeviceRequest *request, Error *error)
{
    Gpu *gpu = &device->gpu;
    device->info = describe(gpu->physical_device).info;
    GpuRequirements requirements;
    if (!gpu_requirements(gpu->physical_device, &requirements, error) || !choose_queue(device, error))
        return false;

    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceProperties(gpu->physical_device, &properties);
    vkGetPhysicalDeviceFeatures(gpu->physical_device, &features);
    device->timestamp_ms = (double)properties.limits.timestampPeriod * 1e-6;
    device->counts_samples = features.occlusionQueryPrecise;
    requirements.features.features.occlusionQueryPrecise = features.occlusionQueryPrecise;

    const char *extensions[EXTENSION_LIMIT] = {};
    memcpy(extensions, requirements.extensions, sizeof requirements.extensions);
    extensions[requirements.extension_count] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &requirements.features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                                        .queueFamilyIndex = gpu->queue_family,
                                                        .queueCount = 1,
                                                        .pQueuePriorities = &(float){1}},
        .enabledExtensionCount = requirements.extension_count + request->swapchain,
        .ppEnabledExtensionNames = extensions,
    };
    const DeviceMaker *maker = request->maker;
    VkDevice handle;
    if (!(maker ? maker->create_device(maker->context, gpu->physical_device, &info, &handle, error)
                : gpu_check(vkCreateDevice(gpu->physical_device, &info, nullptr, &handle), "open the device", error)))
        return false;
    gpu->device = handle;
    vkGetDeviceQueue(handle, gpu->queue_family, 0, &gpu->queue);

    VkPipelineCacheCreateInfo cache = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    return gpu_check(vkCreatePipelineCache(handle, &cache, nullptr, &gpu->pipeline_cache), "make a pipeline cache",
                     error);
}

bool device_open(Device *device, const DeviceRequest *request, Error *error)
{
    *device = (Device){};
    if (create_instance(device, request, error) && choose(device, request, error) &&
        create_device(device, request, error))
        return true;
    device_close(device);
    return false;
}

void device_close(Device *device)
{
    Gpu *gpu = &device->gpu;
    if (gpu->device) {
        vkDestroyPipelineCache(gpu->device, gpu->pipeline_cache, nullptr);
        vkDestroyDevice(gpu->device, nullptr);
    }
    if (device->messenger)
        ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(gpu->instance, "vkDestroyDebugUtilsMessengerEXT"))(
            gpu->instance, device->messenger, nullptr);
    if (gpu->instance)
        vkDestroyInstance(gpu->instance, nullptr);
    device->gpu = (Gpu){};
    device->messenger = VK_NULL_HANDLE;
}

bool device_is_valid(const Device *device, Error *error)
{
    if (device->complaint_count)
        *error = device->first_complaint;
    return !device->complaint_count;
}

bool device_list(DeviceInfo infos[DEVICE_LIMIT], uint32_t *count, Error *error)
{
    Device device = {};
    Candidate candidates[DEVICE_LIMIT];
    bool ok = create_instance(&device, &(DeviceRequest){}, error) &&
              find_candidates(device.gpu.instance, candidates, count, error);
    for (uint32_t i = 0; ok && i < *count; i++)
        infos[i] = candidates[i].info;
    device_close(&device);
    return ok;
}
