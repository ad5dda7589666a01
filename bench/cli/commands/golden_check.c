#include "bench/base/text.h"
#include "bench/cli/golden_options.h"
#include "bench/cli/scene_options.h"

static bool print_results(const GoldenResults *results, const DeviceInfo *device, const char *out_folder, Error *error)
{
    size_t identical_count = 0;
    flockfile(stdout);
    for (size_t i = 0; i < results->count; i++) {
        const GoldenOutcome *outcome = &results->outcomes[i];
        identical_count += outcome->status == GOLDEN_IDENTICAL;
        if (golden_failed(outcome))
            text_print(stdout, "%-10s %s: %s\n", golden_status_name(outcome->status), outcome->name, outcome->message);
    }
    if (results->driver_note)
        text_print(stdout, "%s\n", results->driver_note);
    printf("%s: %zu passed (%zu identical), %zu failed. Report: %s/report.html\n", device->driver,
           results->count - results->failure_count, identical_count, results->failure_count, out_folder);
    funlockfile(stdout);
    return !results->failure_count ||
           error_set(error, ERROR_CHECK,
                     "%zu of %zu goldens failed; if the new pictures are right, run `golden update`",
                     results->failure_count, results->count);
}

static bool run(const Arguments *arguments, Error *error)
{
    return golden_command_run(arguments, "out/golden", print_results, error);
}

const Command command_golden_check = {
    .name = "golden check",
    .operands = "[SCENE...]",
    .most_operands = SIZE_MAX,
    .summary = "Draw every shot with every technique, and compare with the approved images",
    .options = {golden_options, scene_options, destination_options},
    .examples = "passbench golden check --device lavapipe\n"
                "passbench golden check my/scene.json --device swiftshader --shard 1/2 --out out/golden\n",
    .run = run,
};
