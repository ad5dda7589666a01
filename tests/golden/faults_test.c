#include "bench/cli/drivers.h"
#include "bench/golden/golden.h"
#include "tests/golden/faults.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <fnmatch.h>

/* Which pictures each fault changes. Those must all fail, and the others must all pass. */
static const struct {
    const char *name;
    const char *pictures;
} faults[FAULT_COUNT] = {
    [FAULT_NONE] = {"none", ""},
    [FAULT_NO_STENCIL_TEST] = {"no stencil test", "*telescope-stencil*"},
    [FAULT_EYES_SWAPPED] = {"eyes swapped", "*"},
    [FAULT_FOG_FACTOR_IGNORED] = {"fog factor ignored", "!(*telescope-off*)"},
    [FAULT_MORE_ZOOM] = {"2% more zoom", "!(*telescope-off*)"},
    [FAULT_LENS_SHIFTED] = {"the lens 2 pixels off", "!(*telescope-off*)"},
    [FAULT_NO_VIEWMODEL_SHADOW] = {"no viewmodel shadow", "!(*viewmodel-off|*viewmodel-dual)"},
    [FAULT_VIEWMODEL_IN_WALL] = {"a viewmodel in the wall", "*viewmodel-single"},
    [FAULT_SPECK] = {"a 5-pixel speck in the lens", "!(*telescope-off*)"},
};

typedef struct {
    Device device;
    Fault fault;
} Bench;

static bool run_job(void *context, const Job *job, const SampleSink *sink, Error *error)
{
    const Bench *bench = context;
    return run_with_fault(bench->fault, &bench->device, job, sink, error);
}

static void expect_outcome(const GoldenOutcome *outcome, Fault fault)
{
    cr_log_info("%s: %s: %s", faults[fault].name, outcome->name, outcome->message);
    /* The speck is drawn on the dark lens of `off` too, where it may or may not show. */
    bool changed = fnmatch(faults[fault].pictures, outcome->name, FNM_EXTMATCH) == 0;
    if (changed || fault != FAULT_SPECK)
        cr_expect_eq(outcome->status == GOLDEN_FAILED, changed, "%s: %s: %s", faults[fault].name, outcome->name,
                     outcome->message);
}

static void expect_every_fault_to_fail(const char *driver)
{
    Arena arena = {};
    Error error;
    Bench bench = {.fault = FAULT_NONE};
    drivers_add_swiftshader();
    cr_assert(device_open(&bench.device, &(DeviceRequest){.name = driver}, &error), "%s", error.message);
    JobRunner runner = {&bench.device.info, run_job, &bench};
    GoldenRequest request = {
        .scenes = (const char *[]){"tests/golden/yard.json"}, .scene_count = 1, .folder = scratch_path("golden")};

    GoldenResults results;
    cr_assert(golden_check(&arena, &request, &runner, &results, &error) &&
                  golden_update(&results, runner.device, &error),
              "%s", error.message);
    for (bench.fault = FAULT_NONE; bench.fault < FAULT_COUNT; bench.fault++) {
        cr_assert(golden_check(&arena, &request, &runner, &results, &error), "%s", error.message);
        cr_expect_eq(results.failure_count > 0, bench.fault != FAULT_NONE, "%s", faults[bench.fault].name);
        for (size_t i = 0; i < results.count; i++)
            expect_outcome(&results.outcomes[i], bench.fault);
    }
    device_close(&bench.device);
    arena_free(&arena);
}

Test(faults, fail_on_lavapipe)
{
    expect_every_fault_to_fail("lavapipe");
}

Test(faults, fail_on_swiftshader)
{
    expect_every_fault_to_fail("swiftshader");
}
