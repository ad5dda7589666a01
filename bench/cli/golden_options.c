#include "bench/cli/golden_options.h"

#include "bench/base/folder.h"
#include "bench/cli/scene_options.h"

#include <ctype.h>
#include <stdlib.h>

enum { SHARD_LIMIT = 10000 };

const Option golden_options[] = {
    {.name = "golden",
     .value = "DIR",
     .help = "the approved images, a folder for each driver; by default golden/ beside the scene"},
    {.name = "out", .value = "DIR", .help = "where report.html and junit.xml go; for check, out/golden by default"},
    {.name = "shard", .value = "I/N", .help = "do the Ith of N parts of the work, counting from 1"},
    {0},
};

typedef struct {
    GoldenRequest request;
    const char *out_folder;
    GoldenEnding *ending;
} GoldenCommand;

static bool parse_shard(const char *text, GoldenRequest *request, Error *error)
{
    char *end;
    unsigned long shard = strtoul(text, &end, 10);
    unsigned long count =
        isdigit((unsigned char)*text) && *end == '/' && isdigit((unsigned char)end[1]) ? strtoul(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > count || count > SHARD_LIMIT)
        return error_set(error, ERROR_INPUT,
                         "--shard: \"%s\" is not I/N with I from 1 to N, such as 2/4, and N up to %d", text,
                         SHARD_LIMIT);
    request->shard = (uint32_t)shard;
    request->shard_count = (uint32_t)count;
    return true;
}

static bool check_destination(Destination *destination, void *context, Error *error)
{
    const GoldenCommand *command = context;
    Arena arena = {};
    const char *out_folder = command->out_folder;
    if (out_folder && destination_is_one_of_several(destination))
        out_folder = folder_join(&arena, out_folder, destination_info(destination)->serial);

    JobRunner runner = destination_job_runner(destination);
    GoldenResults results;
    bool ok = golden_check(&arena, &command->request, &runner, &results, error) &&
              (!out_folder || golden_write_report(out_folder, &results, runner.device, error)) &&
              command->ending(&results, runner.device, out_folder, error);
    arena_free(&arena);
    return ok;
}

bool golden_command_run(const Arguments *arguments, const char *default_out_folder, GoldenEnding *ending, Error *error)
{
    const char *shard = argument_text(arguments, "shard");
    const char *out_folder = argument_text(arguments, "out");
    GoldenCommand command = {.request = {.scenes = arguments->operands,
                                         .scene_count = arguments->operand_count,
                                         .folder = argument_text(arguments, "golden"),
                                         .progress = stderr},
                             .out_folder = out_folder ? out_folder : default_out_folder,
                             .ending = ending};
    return (!shard || parse_shard(shard, &command.request, error)) &&
           scene_overrides_from(arguments, &command.request.overrides, error) &&
           destinations_visit(arguments, check_destination, &command, error);
}
