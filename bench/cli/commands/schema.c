#include "bench/cli/command.h"
#include "bench/scene/scene.h"

static bool run(const Arguments *arguments, Error *)
{
    fputs(scene_schema(arguments->arena), stdout);
    return true;
}

const Command command_schema = {
    .name = "schema",
    .operands = "",
    .summary = "Print the JSON Schema of scenes, for editors",
    .examples = "passbench schema > scene.schema.json\n",
    .run = run,
};
