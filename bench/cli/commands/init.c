#include "bench/base/folder.h"
#include "bench/cli/command.h"
#include "bench/scene/paths.h"
#include "bench/scene/scene.h"
#include "bench/scene/starter.h"
#include "bench/trace/writer.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_SCENE, FILE_TRACE, FILE_SCHEMA, FILE_COUNT };

static const char *const file_names[FILE_COUNT] = {"scene.json", STARTER_TRACE_NAME, SCENE_SCHEMA_NAME};

static bool write_text(const char *path, const char *text, Error *error)
{
    return file_write(path, text, strlen(text), error);
}

/* All or none, so that a second try finds nothing in its way. */
static bool write_files(Arena *arena, const char *const paths[FILE_COUNT], const Trace *trace, const char *scene,
                        Error *error)
{
    bool ok = trace_write(paths[FILE_TRACE], trace, error) &&
              write_text(paths[FILE_SCHEMA], scene_schema(arena), error) && write_text(paths[FILE_SCENE], scene, error);
    for (int i = 0; !ok && i < FILE_COUNT; i++)
        unlink(paths[i]);
    return ok;
}

static bool run(const Arguments *arguments, Error *error)
{
    Arena *arena = arguments->arena;
    const char *folder = arguments->operands[0];
    const char *model = arguments->operand_count > 1 ? arguments->operands[1] : nullptr;
    if (!folder[0])
        return error_set(error, ERROR_INPUT, "the folder's name is empty; use . for this one");
    const char *paths[FILE_COUNT];
    for (int i = 0; i < FILE_COUNT; i++) {
        paths[i] = folder_join(arena, folder, file_names[i]);
        if (lstat(paths[i], &(struct stat){}) == 0)
            return error_set(error, ERROR_INPUT, "%s exists already, and init overwrites nothing; name another folder",
                             paths[i]);
    }

    Starter starter;
    if (!starter_plan(arena, model, &starter, error) || !folder_create(folder, error))
        return false;
    const char *mesh = model ? path_relative(arena, folder, model) : "box";
    if (!write_files(arena, paths, &starter.trace, starter_scene(arena, &starter, mesh), error))
        return false;

    printf("Wrote %s, %s and %s.\n", paths[FILE_SCENE], file_names[FILE_TRACE], file_names[FILE_SCHEMA]);
    if (starter.scale != 1)
        printf("The model is %.3g m across, so the scene scales it by %g.\n", starter.size_m, starter.scale);
    printf("Next, in that folder:\n"
           "  passbench render scene.json --out first.png\n"
           "  passbench golden update scene.json\n"
           "  passbench run scene.json\n");
    return true;
}

const Command command_init = {
    .name = "init",
    .operands = "DIR [MODEL]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Start a project: a scene around a glTF, FBX or OBJ model, with a trace and shots",
    .examples = "passbench init ship-bench art/ship.glb\n"
                "passbench init .\n",
    .run = run,
};
