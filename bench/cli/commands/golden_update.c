#include "bench/base/text.h"
#include "bench/cli/golden_options.h"
#include "bench/cli/scene_options.h"

static bool update(const GoldenResults *results, const DeviceInfo *device, const char *out_folder, Error *error)
{
    if (!golden_update(results, device, error))
        return false;
    size_t written_count = 0;
    size_t removed_count = 0;
    flockfile(stdout);
    for (size_t i = 0; i < results->failure_count; i++) {
        const GoldenOutcome *outcome = &results->outcomes[i];
        if (!outcome->set_folder) {
            text_print(stdout, "left     %s: %s\n", outcome->path, outcome->message);
        } else if (outcome->status == GOLDEN_ORPHANED) {
            text_print(stdout, "removed  %s\n", outcome->path);
            removed_count++;
        } else {
            text_print(stdout, "%-8s %s\n", outcome->status == GOLDEN_MISSING ? "added" : "replaced", outcome->path);
            written_count++;
        }
    }
    printf("%s: %zu written, %zu removed, %zu kept.\n", device->driver, written_count, removed_count,
           results->count - written_count - removed_count);
    if (out_folder)
        printf("Before and after: %s/report.html\n", out_folder);
    funlockfile(stdout);
    return true;
}

static bool run(const Arguments *arguments, Error *error)
{
    return golden_command_run(arguments, nullptr, update, error);
}

const Command command_golden_update = {
    .name = "golden update",
    .operands = "[SCENE...]",
    .most_operands = SIZE_MAX,
    .summary = "Approve the pictures that fail their goldens or have none",
    .options = {golden_options, scene_options, destination_options},
    .examples = "passbench golden update my/scene.json --device lavapipe\n"
                "passbench golden update harbour --device swiftshader --out out/changes\n",
    .run = run,
};
