#include "bench/golden/folder.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char **folder_list(Arena *arena, const char *folder, const char *ending)
{
    struct dirent **entries = NULL;
    int entry_count = scandir(folder, &entries, NULL, alphasort);
    const char **names = NULL;
    size_t count = 0;
    for (int i = 0; i < entry_count; i++) {
        const char *name = entries[i]->d_name;
        size_t length = strlen(name);
        if (name[0] != '.' && length > strlen(ending) && strcmp(name + length - strlen(ending), ending) == 0)
            ARENA_APPEND(arena, names, count, arena_format(arena, "%s", name));
        free(entries[i]);
    }
    free(entries);
    ARENA_APPEND(arena, names, count, NULL);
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
