#include "bench/runner/meter.h"

/* The frame's start and end, then each pass's. */
enum { TIMESTAMP_COUNT = 2 + 2 * METERED_PASS_LIMIT, COUNT_SLOTS = EYE_COUNT * METERED_PASS_LIMIT };

static VkQueryPool create_pool(GpuContext *context, VkQueryType type, uint32_t count)
{
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = type, .queryCount = count};
    VkQueryPool pool = VK_NULL_HANDLE;
    gpu_own(context, vkCreateQueryPool(context->gpu.device, &info, nullptr, &pool), VK_OBJECT_TYPE_QUERY_POOL, &pool,
            "query pool");
    return pool;
}

static void stamp(const Meter *meter, VkCommandBuffer commands, uint32_t query)
{
    if (meter->device->timestamp_mask)
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, meter->timestamps, query);
}

static void drain(VkCommandBuffer commands)
{
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1,
                         &barrier, 0, nullptr, 0, nullptr);
}

/* A query within a multiview pass takes a slot for each view. */
static void notice_pass(void *context, VkCommandBuffer commands, PassMoment moment, PassKind pass, uint32_t samples)
{
    Meter *meter = context;
    uint32_t index = meter->pass_count;
    if (index == METERED_PASS_LIMIT)
        return;
    if (moment == PASS_ABOUT_TO_BEGIN) {
        meter->pass_kinds[index] = pass;
        meter->pass_samples[index] = samples;
        stamp(meter, commands, 2 + 2 * index);
    } else if (moment == PASS_ENDED) {
        drain(commands);
        stamp(meter, commands, 3 + 2 * meter->pass_count++);
    } else if (meter->device->counts_samples && moment == PASS_BEGUN) {
        vkCmdBeginQuery(commands, meter->samples_passed, EYE_COUNT * index, VK_QUERY_CONTROL_PRECISE_BIT);
    } else if (meter->device->counts_samples) {
        vkCmdEndQuery(commands, meter->samples_passed, EYE_COUNT * index);
    }
}

void meter_create(Meter *meter, GpuContext *context, const Device *device)
{
    *meter = (Meter){.device = device,
                     .timestamps = create_pool(context, VK_QUERY_TYPE_TIMESTAMP, TIMESTAMP_COUNT),
                     .samples_passed = create_pool(context, VK_QUERY_TYPE_OCCLUSION, COUNT_SLOTS),
                     .observer = {notice_pass, meter}};
}

const PassObserver *meter_begin(Meter *meter, VkCommandBuffer commands, bool inspecting)
{
    meter->inspecting = inspecting;
    meter->pass_count = 0;
    vkCmdResetQueryPool(commands, meter->timestamps, 0, TIMESTAMP_COUNT);
    if (inspecting)
        vkCmdResetQueryPool(commands, meter->samples_passed, 0, COUNT_SLOTS);
    drain(commands);
    stamp(meter, commands, 0);
    return inspecting ? &meter->observer : nullptr;
}

void meter_end(Meter *meter, VkCommandBuffer commands)
{
    /* A software driver may resolve samples after its last rasteriser thread has finished. */
    drain(commands);
    stamp(meter, commands, 1);
}

/* The frame has finished, so a slot that is not ready was never used, and its value stays zero. */
static bool read_pool(const Meter *meter, VkQueryPool pool, uint32_t count, uint64_t *values, Error *error)
{
    VkQueryResultFlags flags = VK_QUERY_RESULT_64_BIT | (pool == meter->timestamps ? VK_QUERY_RESULT_WAIT_BIT : 0);
    VkResult result = vkGetQueryPoolResults(meter->device->gpu.device, pool, 0, count, count * sizeof *values, values,
                                            sizeof *values, flags);
    return result == VK_NOT_READY || gpu_check(result, "read a frame's queries", error);
}

static double span_ms(const Meter *meter, const uint64_t *start_and_end)
{
    return (double)((start_and_end[1] - start_and_end[0]) & meter->device->timestamp_mask) *
           meter->device->timestamp_ms;
}

bool meter_read(const Meter *meter, Sample *sample, Error *error)
{
    uint64_t ticks[TIMESTAMP_COUNT] = {};
    uint64_t passed[COUNT_SLOTS] = {};
    if (meter->device->timestamp_mask && !read_pool(meter, meter->timestamps, 2 + 2 * meter->pass_count, ticks, error))
        return false;
    if (meter->pass_count && meter->device->counts_samples &&
        !read_pool(meter, meter->samples_passed, EYE_COUNT * meter->pass_count, passed, error))
        return false;

    sample->gpu_ms = span_ms(meter, ticks);
    double in_passes_ms = 0;
    for (uint32_t pass = 0; pass < meter->pass_count; pass++) {
        double pass_ms = span_ms(meter, ticks + 2 + 2 * pass);
        sample->pass_ms[meter->pass_kinds[pass]] += pass_ms;
        in_passes_ms += pass_ms;
        if (meter->pass_kinds[pass] != PASS_SHADOW)
            sample->pixels += (passed[EYE_COUNT * pass] + passed[EYE_COUNT * pass + 1]) / meter->pass_samples[pass];
    }
    /* A frame is nothing but its passes. A driver whose passes do not add up to it has stamped them out of turn. */
    sample->pass_times_believed = in_passes_ms > 0.85 * sample->gpu_ms && in_passes_ms < 1.01 * sample->gpu_ms;
    return true;
}
