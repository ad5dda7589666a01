/* Command buffers that are recorded, submitted once and used again. */
#pragma once

#include "passes/gpu/context.h"

/* A command buffer with a pool of its own. */
VkCommandBuffer gpu_commands_create(GpuContext *context, VkCommandPool *pool);

/* Forgets what it held and starts recording. */
bool gpu_commands_begin(GpuContext *context, VkCommandPool pool, VkCommandBuffer commands);
