#include "passes/techniques.h"
#include "bench/cli/command.h"

static bool run(const Arguments *arguments, Error *error)
{
    (void)arguments, (void)error;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        printf("%s--%s\n", feature ? "\n" : "", feature_name(feature));
        for (uint32_t technique = 0; technique < technique_count(feature); technique++) {
            const TechniqueInfo *info = technique_info(feature, technique);
            printf("  %-15s %s%s\n", info->name, info->summary, info->is_default ? " (default)" : "");
        }
    }
    return true;
}

const Command command_techniques = {
    .name = "techniques",
    .operands = "",
    .summary = "List the techniques of each feature",
    .examples = "passbench techniques\n",
    .run = run,
};
