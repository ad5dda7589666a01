#include "passes/gpu/commands.h"

#include "passes/prefetch.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* Enough for some thousands of draws. The heap takes what does not fit. */
enum { BLOCK_BYTES = 1 << 20, BLOCK_ALIGNMENT = 16, LOOK_AHEAD_BYTES = 2048 };

/* A pool's memory, for a driver that allocates each command. It starts afresh once all of them have been freed. */
typedef struct {
    VkAllocationCallbacks callbacks;
    bool is_open; /* not until the pool and its buffer, which outlive the commands, have been made */
    size_t used_bytes, live_count;
    alignas(BLOCK_ALIGNMENT) uint8_t bytes[BLOCK_BYTES];
} CommandBlock;

/* BLOCK_BYTES or more for the heap's memory. */
static size_t offset_in(const CommandBlock *block, const void *memory)
{
    return (uintptr_t)memory - (uintptr_t)block->bytes;
}

static VKAPI_ATTR void *VKAPI_CALL allocate(void *user, size_t size, size_t alignment, VkSystemAllocationScope)
{
    CommandBlock *block = user;
    if (!block->is_open || alignment > BLOCK_ALIGNMENT || size >= BLOCK_BYTES - block->used_bytes)
        return aligned_alloc(alignment, rounded_up(size, alignment));
    void *memory = block->bytes + block->used_bytes;
    block->used_bytes += rounded_up(size, BLOCK_ALIGNMENT);
    block->live_count++;
    if (block->used_bytes + LOOK_AHEAD_BYTES + size < BLOCK_BYTES)
        prefetch(block->bytes + block->used_bytes + LOOK_AHEAD_BYTES, size);
    return memory;
}

static VKAPI_ATTR void VKAPI_CALL release(void *user, void *memory)
{
    CommandBlock *block = user;
    if (offset_in(block, memory) >= BLOCK_BYTES)
        free(memory);
    else if (--block->live_count == 0)
        block->used_bytes = 0;
}

static VKAPI_ATTR void *VKAPI_CALL reallocate(void *user, void *original, size_t size, size_t alignment,
                                              VkSystemAllocationScope scope)
{
    void *moved = size ? allocate(user, size, alignment, scope) : nullptr;
    if (original && moved) {
        /* The block keeps no sizes, so this may copy what follows the original too. */
        size_t offset = offset_in(user, original);
        size_t readable = offset < BLOCK_BYTES ? BLOCK_BYTES - offset : malloc_usable_size(original);
        memmove(moved, original, size < readable ? size : readable);
    }
    if (moved || !size)
        release(user, original);
    return moved;
}

VkCommandBuffer gpu_commands_create(GpuContext *context, VkCommandPool *pool)
{
    VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                         .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                         .queueFamilyIndex = context->gpu.queue_family};
    CommandBlock *block = context->quirks.allocates_each_command ? GPU_NEW(context, CommandBlock, 1) : nullptr;
    if (block)
        block->callbacks = (VkAllocationCallbacks){
            .pUserData = block, .pfnAllocation = allocate, .pfnReallocation = reallocate, .pfnFree = release};
    const VkAllocationCallbacks *callbacks = block ? &block->callbacks : nullptr;
    VkResult result = vkCreateCommandPool(context->gpu.device, &pool_info, callbacks, pool);
    if (!gpu_own_allocated(context, result, VK_OBJECT_TYPE_COMMAND_POOL, pool, callbacks, "command pool"))
        return VK_NULL_HANDLE;

    VkCommandBufferAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = *pool, .commandBufferCount = 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    gpu_succeeded(context, vkAllocateCommandBuffers(context->gpu.device, &info, &commands), "make a command buffer");
    if (block)
        block->is_open = true;
    return commands;
}

bool gpu_commands_begin(GpuContext *context, VkCommandPool pool, VkCommandBuffer commands)
{
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return !context->failed &&
           gpu_succeeded(context, vkResetCommandPool(context->gpu.device, pool, 0), "reset a command buffer") &&
           gpu_succeeded(context, vkBeginCommandBuffer(commands, &info), "begin a command buffer");
}
