#include "bench/runner/frame_queue.h"
#include "bench/runner/runner.h"
#include "passes/gpu/resources.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { STEP_COUNT = 11, IMAGE_COUNT = 2 };

typedef struct {
    uint32_t acquired, presented, taken, pictures, furthest_ahead;
} Counts;

static bool acquire(void *context, uint32_t *image, Error *)
{
    Counts *counts = context;
    cr_assert_eq(counts->acquired, counts->presented);
    *image = counts->acquired++ % IMAGE_COUNT;
    return true;
}

static bool present(void *context, Error *)
{
    ((Counts *)context)->presented++;
    return true;
}

static bool take(void *context, const Sample *sample, const uint8_t *rgb)
{
    Counts *counts = context;
    cr_assert_eq(sample->step, counts->taken++);
    if (counts->taken == 1)
        counts->furthest_ahead = counts->presented;
    if (rgb)
        cr_assert(rgb[0] == 255 && rgb[1] == 0 && rgb[2] == 0, "red came back as %d %d %d", rgb[0], rgb[1], rgb[2]);
    counts->pictures += rgb != nullptr;
    return true;
}

/* A real GPU has several frames in flight, and many runtimes prefer BGRA. */
Test(screen, shows_all_but_pictures_with_frames_in_flight_and_samples_in_order)
{
    Device device;
    Error error;
    setenv("PASSBENCH_VALIDATE", "1", 1);
    cr_assert(device_open(&device, &(DeviceRequest){.name = "lavapipe"}, &error), "%s", error.message);
    device.info.software = false;
    GpuContext context;
    gpu_context_start(&context, &device.gpu);
    ImageInfo info = {"screen", VK_FORMAT_B8G8R8A8_SRGB, 8, 8, 2, 1, IMAGE_STORED};
    VkImage images[IMAGE_COUNT] = {gpu_image_create(&context, &info)->handle,
                                   gpu_image_create(&context, &info)->handle};

    Step steps[STEP_COUNT];
    for (int i = 0; i < STEP_COUNT; i++)
        steps[i] = (Step){.kind = i % 4 == 3 ? STEP_PICTURE : STEP_TIME};
    Eye eye = {POSE_IDENTITY, {1, 1, 1, 1}};
    Job job = {{.near_m = 0.01f, .far_m = 10, .background = {{1, 0, 0}}},
               {8, 8, 2, 4},
               &(FrameState){.eyes = {eye, eye}},
               1,
               steps,
               STEP_COUNT};
    Counts counts = {};
    Screen screen = {info.format, images, IMAGE_COUNT, acquire, present, &counts};
    cr_assert(runner_run_on(&device, &screen, &job, &(SampleSink){take, &counts}, &error), "%s", error.message);
    cr_assert(counts.taken == STEP_COUNT && counts.pictures == 2 && counts.presented == STEP_COUNT - 2);
    cr_assert_eq(counts.furthest_ahead, FRAME_SLOT_LIMIT);
    gpu_context_end(&context);
    device_close(&device);
}
