/* The OpenXR runtime, its headset, and the Vulkan device that it chooses. With PASSBENCH_VALIDATE=1, OpenXR's
 * validation layer runs beside Vulkan's, and anything that it reports fails the work too. */
#pragma once

#include "bench/runner/device.h"

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

/* What a platform adds to XrInstanceCreateInfo. Zeroed, nothing. */
typedef struct {
    const char *extension;
    const void *create_info;
} Platform;

/* It must stay at its address. */
typedef struct {
    XrInstance instance;
    XrSystemId system;
    XrDebugUtilsMessengerEXT messenger;
    Device device;

    char name[XR_MAX_RUNTIME_NAME_SIZE + 32]; /* with its version */
    char headset_name[XR_MAX_SYSTEM_NAME_SIZE];
    XrViewConfigurationView eye; /* the sizes that it recommends and allows */
    XrEnvironmentBlendMode blend_mode;
    bool has_visibility_mask, has_refresh_rates, has_performance_levels;
} Runtime;

bool runtime_open(Runtime *runtime, Platform platform, Error *error);

/* Accepts a zeroed runtime, and one that failed to open. */
void runtime_close(Runtime *runtime);

/* True for any kind of success. Otherwise fills the error with what failed and why. */
bool xr_check(XrResult result, const char *what, Error *error);

/* A function of an extension that is enabled. */
PFN_xrVoidFunction runtime_function(const Runtime *runtime, const char *name);
#define XR_FUNCTION(runtime, name) ((PFN_##name)runtime_function(runtime, #name))

static inline Pose pose_from_xr(XrPosef pose)
{
    XrQuaternionf turn = pose.orientation;
    return (Pose){{{turn.x, turn.y, turn.z, turn.w}}, {{pose.position.x, pose.position.y, pose.position.z}}};
}

static inline XrPosef pose_to_xr(Pose pose)
{
    versors turn = pose.orientation;
    return (XrPosef){{turn.x, turn.y, turn.z, turn.w}, {pose.position.x, pose.position.y, pose.position.z}};
}
