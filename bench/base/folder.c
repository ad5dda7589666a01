#include "bench/base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char **folder_list(Arena *arena, const char *folder, const char *ending)
{
    struct dirent **entries = nullptr;
    int entry_count = scandir(folder, &entries, nullptr, alphasort);
    const char **names = nullptr;
    size_t count = 0;
    for (int i = 0; i < entry_count; i++) {
        const char *name = entries[i]->d_name;
        size_t length = strlen(name);
        if (name[0] != '.' && length > strlen(ending) && strcmp(name + length - strlen(ending), ending) == 0)
            ARENA_APPEND(arena, names, count, arena_format(arena, "%s", name));
        free(entries[i]);
    }
    free(entries);
    ARENA_APPEND(arena, names, count, nullptr);
    return names;
}

const char *folder_join(Arena *arena, const char *folder, const char *name)
{
    if (!*folder || strcmp(folder, ".") == 0)
        return arena_format(arena, "%s", name);
    return arena_format(arena, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

const char *folder_shortest_name(Arena *arena, const char *folder)
{
    char absolute[PATH_MAX];
    char here[PATH_MAX];
    if (!realpath(folder, absolute) || !getcwd(here, sizeof here))
        return folder;
    if (strcmp(absolute, here) == 0)
        return ".";
    size_t length = strlen(here);
    bool inside = strncmp(absolute, here, length) == 0 && absolute[length] == '/';
    return arena_format(arena, "%s", inside ? absolute + length + 1 : absolute);
}

bool folder_name_is_plain(const char *name)
{
    return *name && !strchr(name, '/') && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
}

bool folder_create(const char *path, Error *error)
{
    Arena arena = {};
    char *walked = arena_format(&arena, "%s/", path);
    bool ok = true;
    for (char *slash = strchr(walked + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        /* With its slash, a path that names a plain file fails the test for a folder. */
        char next = slash[1];
        slash[1] = '\0';
        ok = mkdir(walked, 0777) == 0 || (errno == EEXIST && access(walked, F_OK) == 0) ||
             error_set(error, ERROR_INPUT, "%s: cannot make the folder: %s", walked, strerror(errno));
        slash[1] = next;
    }
    arena_free(&arena);
    return ok;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

char *path_folder(Arena *arena, const char *path)
{
    return arena_format(arena, "%s", dirname(arena_format(arena, "%s", path)));
}
