/* golden_check with a stand-in for the device, which can fail as a real one seldom will. */
#include "bench/golden/golden.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <string.h>

typedef struct {
    size_t job_count;
    size_t pictures_left; /* then it stops */
    bool reports_stopping;
} StandIn;

static Arena arena;
static DeviceInfo device = {.name = "stand-in", .driver = "stand-in"};
static GoldenResults results;
static Error error;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(check, .fini = free_arena);

static bool draw_black(void *context, const Job *job, const SampleSink *sink, Error *failure)
{
    StandIn *stand_in = context;
    stand_in->job_count++;
    Image black = image_create(&arena, job->display.width * job->display.view_count, job->display.height);
    for (uint32_t step = 0; step < job->step_count; step++, stand_in->pictures_left--) {
        if (!stand_in->pictures_left)
            return !stand_in->reports_stopping || error_set(failure, ERROR_DEVICE, "the device was lost");
        sink->take(sink->context, &(Sample){.step = step}, black.rgb);
    }
    return true;
}

static const char *scene_file(void)
{
    return scratch_file("room.json", "{\"version\": 1, \"shots\": ["
                                     "{\"name\": \"a\", \"time\": 0, \"scale\": 0.05},"
                                     "{\"name\": \"b\", \"time\": 0, \"scale\": 0.05, \"set\": {\"telescope\": true}},"
                                     "{\"name\": \"c\", \"time\": 1, \"scale\": 0.05}]}");
}

static bool check(StandIn *stand_in)
{
    GoldenRequest request = {.scenes = (const char *[]){scene_file()}, .scene_count = 1};
    return golden_check(&arena, &request, &(JobRunner){&device, draw_black, stand_in}, &results, &error);
}

Test(check, shots_with_equal_overrides_share_a_job_and_a_shot_may_add_a_feature)
{
    StandIn stand_in = {.pictures_left = SIZE_MAX};
    cr_assert(check(&stand_in), "%s", error.message);
    cr_assert_eq(stand_in.job_count, 2);
    cr_assert_eq(results.count, 2 + technique_count(FEATURE_TELESCOPE));
}

Test(check, a_job_that_stops_is_the_devices_failure_even_if_it_says_nothing)
{
    for (int reports = 0; reports < 2; reports++) {
        cr_assert_not(check(&(StandIn){.pictures_left = 3, .reports_stopping = reports}));
        cr_assert_eq(error.kind, ERROR_DEVICE);
    }
}

Test(check, a_drivers_name_cannot_lead_out_of_the_folder)
{
    strcpy(device.driver, "..");
    cr_assert_not(check(&(StandIn){.pictures_left = SIZE_MAX}));
    cr_assert_not_null(strstr(error.message, "cannot name a folder"));
}

Test(check, a_loaded_scene_is_checked_as_its_file_has_it_and_only_if_it_has_goldens)
{
    Scene scene;
    StandIn stand_in = {.pictures_left = SIZE_MAX};
    JobRunner runner = {&device, draw_black, &stand_in};
    cr_assert(scene_load(&arena, scene_file(), &(SceneOverrides){.headset = "flat", .scale = 0.5}, &scene, &error));
    cr_assert(golden_check_scene(&arena, &scene, &runner, &results, &error));
    cr_assert(results.count == 0 && stand_in.job_count == 0);

    cr_assert(check(&stand_in) && golden_update(&results, &device, &error), "%s", error.message);
    cr_assert_eq(remove(scratch_path("golden/stand-in/room/c.png")), 0);
    cr_assert(golden_check_scene(&arena, &scene, &runner, &results, &error));
    cr_assert(results.count > 1 && results.failure_count == 1);
    cr_assert_eq(results.outcomes[0].status, GOLDEN_MISSING);
}
