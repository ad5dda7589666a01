#include "passes/gpu/quirks.h"

Quirks quirks_of(VkPhysicalDevice physical_device)
{
    VkPhysicalDeviceDriverProperties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 chain = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    vkGetPhysicalDeviceProperties2(physical_device, &chain);
    bool is_swiftshader = driver.driverID == VK_DRIVER_ID_GOOGLE_SWIFTSHADER;
    bool is_lavapipe = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
    uint32_t version = chain.properties.driverVersion;
    return (Quirks){
        .needs_view_fences = is_lavapipe && version < VK_MAKE_VERSION(26, 2, 0),
        .runs_both_branches = is_swiftshader || (is_lavapipe && version < VK_MAKE_VERSION(23, 0, 0)),
        .allocates_each_command = is_lavapipe,
        .indexes_uniforms_slowly = is_lavapipe || is_swiftshader,
        .resolves_one_depth_layer = is_swiftshader,
        .resolves_whole_image = is_swiftshader,
        .needs_nonzero_w = is_swiftshader,
        .shades_hidden_masks = is_swiftshader,
        .clips_after_early_tests = is_swiftshader,
    };
}
