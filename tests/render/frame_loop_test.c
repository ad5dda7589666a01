/* What may happen between frames, and what must not happen within one. */
#include "bench/runner/runner.h"
#include "tests/render/studio.h"
#include "tests/support/wrap.h"

#include <stdlib.h>

static void (*before_frame)(Renderer *renderer, FrameRequest *request);
static thread_local bool recording;
static int allocations_while_recording, frames;
static VkResult memory_result = VK_SUCCESS, submit_result = VK_SUCCESS;
static int calls_before_failure;

DECLARE_WRAPPED(renderer_record);
DECLARE_WRAPPED(malloc);
DECLARE_WRAPPED(calloc);
DECLARE_WRAPPED(realloc);
DECLARE_WRAPPED(vkAllocateMemory);
DECLARE_WRAPPED(vkQueueSubmit);

bool WRAPPER(renderer_record)(Renderer *renderer, const FrameRequest *request, FrameStats *stats, Error *error)
{
    FrameRequest changed = *request;
    recording = true;
    if (before_frame)
        before_frame(renderer, &changed);
    bool ok = REAL(renderer_record)(renderer, &changed, stats, error);
    recording = false;
    frames++;
    return ok;
}

void *WRAPPER(malloc)(size_t size)
{
    allocations_while_recording += recording;
    return REAL(malloc)(size);
}

void *WRAPPER(calloc)(size_t count, size_t size)
{
    allocations_while_recording += recording;
    return REAL(calloc)(count, size);
}

void *WRAPPER(realloc)(void *memory, size_t size)
{
    allocations_while_recording += recording;
    return REAL(realloc)(memory, size);
}

VkResult WRAPPER(vkAllocateMemory)(VkDevice device, const VkMemoryAllocateInfo *info,
                                   const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    allocations_while_recording += recording;
    return memory_result && calls_before_failure-- <= 0 ? memory_result
                                                        : REAL(vkAllocateMemory)(device, info, allocator, memory);
}

VkResult WRAPPER(vkQueueSubmit)(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence)
{
    return submit_result && calls_before_failure-- <= 0 ? submit_result
                                                        : REAL(vkQueueSubmit)(queue, count, submits, fence);
}

static Setup lavapipe = {"lavapipe", 4};

static void register_in_the_second_state(Renderer *renderer, FrameRequest *request)
{
    cr_assert_not(renderer_set_first_person(renderer, 0, true), "the wall is fixed");
    cr_assert(renderer_set_first_person(renderer, 1, request->state->time_s == 1));
}

Test(frame_loop, an_object_joins_and_leaves_the_viewmodel_with_no_allocation_or_pipeline)
{
    Scene *scene = studio_scene(
        &lavapipe, "'telescope': {}, 'ambient_occlusion': true, 'sun': {'shadows': true, 'shadow_size': 64},"
                   "'objects': [{'mesh': 'box', 'position': [0, 0, -1], 'scale': [9, 9, 0.1], " UNLIT(
                       "#0000ff") "}],"
                                  "'viewmodel': {'objects': [{'mesh': 'box', 'position': [0, -1, -2], 'scale': 0.5, "
                                  "'first_person': false, " UNLIT("#ff0000") "}]}");
    FrameState states[3];
    for (int i = 0; i < 3; i++) {
        states[i] = state_of(scene, POSE_IDENTITY, posed(0, 0.05f, -0.2f, 0, 0, 0));
        states[i].time_s = i;
    }
    before_frame = register_in_the_second_state;
    Takes all = shoot(&lavapipe, scene, states, 3);
    EACH_VIEWMODEL_TAKE (take, all)
        cr_expect_eq(color_at_pixel(take, pixel_of_point(take, vec3_of(0, -1, -2))),
                     take->state_index == 1 ? RED : BLUE, "%s", take->label);
    cr_expect_eq(frames, 3 * technique_count(FEATURE_TELESCOPE) * technique_count(FEATURE_VIEWMODEL));
    cr_expect_eq(allocations_while_recording, 0);
}

static bool take_nothing(void *context, const Sample *sample, const uint8_t *rgb)
{
    (void)context, (void)sample, (void)rgb;
    return true;
}

/* Fails the first call, then the second, and so on until the job no longer makes that many. */
static void expect_every_failure_reported(const char *cause)
{
    Scene *scene = studio_scene(&lavapipe, "'telescope': {}, 'ambient_occlusion': true, 'objects': [{'mesh': 'box'}]");
    FrameState state = state_of(scene, POSE_IDENTITY, posed(0, 0, -0.2f, 0, 0, 0));
    Step steps[] = {{STEP_TIME, 0, {{1, 0}}}, {STEP_PICTURE, 0, {{1, 0}}}};
    Job job = {scene->world, scene->display, &state, 1, steps, COUNT_OF(steps)};
    Error error;
    int failures = 0;
    for (; calls_before_failure = failures,
           !runner_run(studio_device(&lavapipe), &job, &(SampleSink){take_nothing, nullptr}, &error);
         failures++) {
        cr_assert(error.kind == ERROR_DEVICE && strstr(error.message, cause), "%s", error.message);
        cr_assert(device_is_valid(studio_device(&lavapipe), &error), "%s", error.message);
    }
    cr_expect_geq(failures, 3);
}

Test(frame_loop, running_out_of_gpu_memory_at_any_point_is_named)
{
    memory_result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    expect_every_failure_reported("out of GPU memory");
}

Test(frame_loop, a_lost_device_is_named)
{
    submit_result = VK_ERROR_DEVICE_LOST;
    expect_every_failure_reported("the device was lost");
}

static bool add_to_hash(void *context, const Sample *sample, const uint8_t *rgb)
{
    uint64_t *hashes = context;
    for (size_t i = 0; i < 3 * 2 * 336 * 352; i++)
        hashes[sample->step] = hashes[sample->step] * 31 + rgb[i];
    return true;
}

Test(frame_loop, frames_queued_ahead_as_on_a_real_gpu_give_the_same_pictures)
{
    Scene *scene = studio_scene(
        &lavapipe, "'telescope': {}, 'ambient_occlusion': true, 'sun': {'shadows': true, 'shadow_size': 64},"
                   "'objects': [{'mesh': 'box', 'scatter': {'count': 60, 'radius': [3, 20]}}]");
    FrameState states[7];
    Step steps[COUNT_OF(states)];
    for (uint32_t i = 0; i < COUNT_OF(states); i++) {
        states[i] = state_of(scene, posed(0, 1, 0, 9.0f * i, 0, 0), posed(0, 1, -0.1f, 0, 0, 0));
        steps[i] = (Step){STEP_PICTURE, i, {{i % technique_count(FEATURE_TELESCOPE), TECHNIQUE_OFF}}};
    }
    Job job = {scene->world, scene->display, states, COUNT_OF(states), steps, COUNT_OF(steps)};
    Device queueing = *studio_device(&lavapipe);
    queueing.info.software = false;

    uint64_t one_by_one[COUNT_OF(steps)] = {}, queued[COUNT_OF(steps)] = {};
    Error error;
    cr_assert(runner_run(&queueing, &job, &(SampleSink){add_to_hash, queued}, &error), "%s", error.message);
    cr_assert(runner_run(studio_device(&lavapipe), &job, &(SampleSink){add_to_hash, one_by_one}, &error), "%s",
              error.message);
    cr_expect_arr_eq(queued, one_by_one, sizeof queued);
    cr_expect_neq(queued[0], queued[5]);
}

static bool keep_sample(void *context, const Sample *sample, const uint8_t *)
{
    *(Sample *)context = *sample;
    return true;
}

TestEverySetup(frame_loop, an_inspection_counts_each_covered_pixel_of_both_eyes_once)
{
    Scene *scene = studio_scene(setup, "'objects': [{'mesh': 'box', 'position': [0, 0, -2], 'scale': [99, 99, 1]}]");
    FrameState state = state_of(scene, POSE_IDENTITY, POSE_IDENTITY);
    Job job = {scene->world, scene->display, &state, 1, &(Step){.kind = STEP_INSPECT}, 1};
    Sample sample;
    Error error;
    cr_assert(runner_run(studio_device(setup), &job, &(SampleSink){keep_sample, &sample}, &error), "%s", error.message);
    cr_expect_eq(sample.pixels, 2 * 336 * 352, "%s, %ux: %lu", setup->driver, setup->msaa, sample.pixels);
    cr_expect_eq(sample.stats.triangles, 2 * 12);
}

Test(frame_loop, the_control_shades_nothing_that_its_lens_hides)
{
    uint64_t pixels[2];
    for (int i = 0; i < 2; i++) {
        Scene *scene = studio_scene(&lavapipe, "'headset': 'flat', 'telescope': {}, 'viewmodel': {'objects': [%s]}",
                                    i ? "{'mesh': 'box', 'position': [0, 0, -0.058], 'scale': 0.008}" : "");
        FrameState state = state_of(scene, POSE_IDENTITY, posed(0, 0, -0.05f, 0, 0, 0));
        Step step = {STEP_INSPECT, 0, techniques_default(&scene->world)};
        step.techniques.of[FEATURE_TELESCOPE] = TECHNIQUE_OFF;
        Job job = {scene->world, scene->display, &state, 1, &step, 1};
        Sample sample;
        Error error;
        cr_assert(runner_run(studio_device(&lavapipe), &job, &(SampleSink){keep_sample, &sample}, &error), "%s",
                  error.message);
        pixels[i] = sample.pixels;
    }
    cr_expect_gt(pixels[0], 1000);
    cr_expect_eq(pixels[1], pixels[0]);
}
