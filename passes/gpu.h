/* The Vulkan device that a renderer draws with. Nothing in libpasses may be called from two threads at once. */
#pragma once

#include "passes/error.h"

#include <vulkan/vulkan_core.h>

/* Vulkan 1.1 objects that the caller makes, and destroys after every renderer that uses them. */
typedef struct {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device; /* made with gpu_requirements() */
    uint32_t queue_family;
    VkQueue queue;                  /* graphics; used only while a renderer is being created */
    VkPipelineCache pipeline_cache; /* optional */
    bool debug_labels;              /* the instance has VK_EXT_debug_utils */
} Gpu;

/* For VkDeviceCreateInfo: chain `features` into pNext. It points into the struct, so do not copy that. */
typedef struct {
    VkPhysicalDeviceFeatures2 features;
    VkPhysicalDeviceMultiviewFeatures multiview;
    VkPhysicalDeviceMultiDrawFeaturesEXT multi_draw;
    const char *extensions[3];
    uint32_t extension_count;
} GpuRequirements;

/* Fails, naming what is missing, if the device cannot run libpasses. */
bool gpu_requirements(VkPhysicalDevice physical_device, GpuRequirements *requirements, Error *error);

/* True for success. Otherwise fills the error with what failed and why. */
bool gpu_check(VkResult result, const char *what, Error *error);
