/* Finds and opens a Vulkan device. With PASSBENCH_VALIDATE=1 in the environment, the validation layers run,
 * with synchronisation validation, and anything that they report fails the work. */
#pragma once

#include "bench/runner/job.h"

/* For an OpenXR runtime, which makes the Vulkan objects and chooses the device. */
typedef struct {
    bool (*create_instance)(void *context, const VkInstanceCreateInfo *info, VkInstance *instance, Error *error);
    bool (*choose)(void *context, VkInstance instance, VkPhysicalDevice *physical_device, Error *error);
    bool (*create_device)(void *context, VkPhysicalDevice physical_device, const VkDeviceCreateInfo *info,
                          VkDevice *device, Error *error);
    void *context;
} DeviceMaker;

typedef struct {
    const char *name; /* part of the device's or driver's name, in any letter case; nullptr for the best there is */
    const char *const *instance_extensions;
    uint32_t instance_extension_count;
    bool swapchain;
    const DeviceMaker *maker; /* optional */
} DeviceRequest;

typedef struct {
    Gpu gpu;
    DeviceInfo info;
    double timestamp_ms;     /* the length of a tick */
    uint64_t timestamp_mask; /* the valid bits; zero if the queue has no timestamps */
    bool counts_samples;     /* occlusion queries are precise */

    VkDebugUtilsMessengerEXT messenger;
    uint32_t complaint_count;
    Error first_complaint;
} Device;

/* The device must stay at its address until it is closed. */
bool device_open(Device *device, const DeviceRequest *request, Error *error);

/* Accepts a device that failed to open. */
void device_close(Device *device);

bool validation_is_wanted(void);

/* False if the validation layers have reported anything. */
bool device_is_valid(const Device *device, Error *error);

enum { DEVICE_LIMIT = 16 };

/* Best first. Fails if there is none. */
bool device_list(DeviceInfo infos[DEVICE_LIMIT], uint32_t *count, Error *error);
