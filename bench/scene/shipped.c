#include "bench/scene/shipped.h"

#include "bench/base/folder.h"
#include "bench/base/suggest.h"
#include "bench/scene/paths.h"
#include "bench/scene/scene.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static bool ends_with(const char *text, const char *ending)
{
    size_t length = strlen(text), ending_length = strlen(ending);
    return length > ending_length && strcmp(text + length - ending_length, ending) == 0;
}

/* The folder that holds the shipped scenes/ and golden/: the checkout, or share/passbench once installed. nullptr if
 * the program has been moved away from both. */
static const char *data_folder(Arena *arena)
{
    /* Installed, then build/, build/VARIANT/ and build/VARIANT/tests/ of a checkout. */
    static const char *const places[] = {"../share/passbench", "..", "../..", "../../.."};
    char resolved[PATH_MAX];
    if (!realpath("/proc/self/exe", resolved))
        return nullptr;
    const char *program_folder = path_folder(arena, resolved);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *folder = folder_join(arena, program_folder, places[i]);
        if (is_file(arena_format(arena, "%s/scenes/" SCENE_SCHEMA_NAME, folder)) && realpath(folder, resolved))
            return arena_format(arena, "%s", resolved);
    }
    return nullptr;
}

const char *scene_name_of(Arena *arena, const char *path)
{
    char *name = arena_format(arena, "%s", basename(path));
    if (ends_with(name, ".json"))
        *strrchr(name, '.') = '\0';
    if (name[0] == '.')
        name[0] = '_';
    return name;
}

const char **scene_shipped_names(Arena *arena, size_t *count)
{
    const char *data = data_folder(arena);
    const char **names = nullptr;
    *count = 0;
    if (data)
        for (const char **file = folder_list(arena, folder_join(arena, data, "scenes"), ".json"); *file; file++)
            if (strcmp(*file, SCENE_SCHEMA_NAME) != 0)
                ARENA_APPEND(arena, names, *count, scene_name_of(arena, *file));
    return names;
}

const char *scene_find(Arena *arena, const char *name, Error *error)
{
    if (is_file(name))
        return arena_format(arena, "%s", name);
    size_t count;
    const char **names = scene_shipped_names(arena, &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(names[i], name) == 0)
            return arena_format(arena, "%s/scenes/%s.json", data_folder(arena), name);
    }
    if (access(name, F_OK) == 0)
        error_write(error, ERROR_INPUT, "%s is a folder; name a scene's file, such as %s", name,
                    folder_join(arena, name, "scene.json"));
    else if (strchr(name, '/') || ends_with(name, ".json"))
        return arena_format(arena, "%s", name); /* reading it says what is wrong */
    else
        error_write(error, ERROR_INPUT, "%s: no such file or shipped scene; %s", name,
                    suggest(name, names, count).text);
    return nullptr;
}

bool scene_is_shipped(Arena *arena, const char *path)
{
    const char *data = data_folder(arena);
    return data && strcmp(path_real_folder(arena, path_folder(arena, path)),
                          path_real_folder(arena, arena_format(arena, "%s/scenes", data))) == 0;
}
