#include "passes/gpu/commands.h"
#include "passes/gpu/resources.h"
#include "tests/render/studio.h"
#include "tests/support/wrap.h"

#include <stdlib.h>
#include <string.h>

static int heap_allocations;

DECLARE_WRAPPED(aligned_alloc);

void *WRAPPER(aligned_alloc)(size_t alignment, size_t size)
{
    heap_allocations++;
    return REAL(aligned_alloc)(alignment, size);
}

/* The second count overflows lavapipe's block of commands, and the others use it afresh. */
Test(commands, a_buffer_of_any_length_runs_whole_each_time_that_it_is_recorded)
{
    const uint32_t counts[] = {100, 20000, 100, 2000};
    GpuContext context;
    const Device *device = studio_device(&(Setup){"lavapipe", 1});
    gpu_context_start(&context, &device->gpu);
    GpuBuffer words =
        gpu_buffer_create(&context, "words", 4 * (size_t)counts[1], VK_BUFFER_USAGE_TRANSFER_DST_BIT, MEMORY_UPLOAD);
    VkCommandPool pool;
    VkCommandBuffer commands = gpu_commands_create(&context, &pool);
    for (uint32_t round = 0; round < COUNT_OF(counts); round++) {
        cr_assert(gpu_commands_begin(&context, pool, commands), "%s", context.error.message);
        heap_allocations = 0;
        for (uint32_t i = 0; i < counts[round]; i++)
            vkCmdUpdateBuffer(commands, words.handle, 4 * (size_t)i, 4, &(uint32_t){round << 16 | i});
        if (strstr(device->info.name, "llvmpipe"))
            cr_assert_eq(heap_allocations > 0, round == 1, "round %u", round);
        VkMemoryBarrier readable = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                    VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &readable, 0,
                             nullptr, 0, nullptr);
        cr_assert_eq(vkEndCommandBuffer(commands), VK_SUCCESS);
        VkSubmitInfo submit = {
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        cr_assert_eq(vkQueueSubmit(context.gpu.queue, 1, &submit, VK_NULL_HANDLE), VK_SUCCESS);
        cr_assert_eq(vkQueueWaitIdle(context.gpu.queue), VK_SUCCESS);

        uint32_t right = 0;
        for (uint32_t i = 0; i < counts[round]; i++)
            right += ((const uint32_t *)words.mapped)[i] == (round << 16 | i);
        cr_assert_eq(right, counts[round]);
    }
    gpu_context_end(&context);
    cr_assert(device_is_valid(device, &context.error), "%s", context.error.message);
}
