#include "bench/scene/paths.h"

#include "bench/base/folder.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *path_from(Arena *arena, const char *folder, const char *path)
{
    char *slashed = arena_format(arena, "%s", path);
    for (char *slash = slashed; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path[0] == '/' ? slashed : folder_join(arena, folder, slashed);
}

char *path_from_uri(Arena *arena, const char *uri)
{
    char *path = arena_allocate(arena, strlen(uri) + 1, 1);
    for (char *byte = path; *uri; byte++) {
        bool escaped = uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        *byte = escaped ? (char)strtol((char[]){uri[1], uri[2], '\0'}, nullptr, 16) : *uri;
        uri += escaped ? 3 : 1;
    }
    return path;
}

const char *path_real_folder(Arena *arena, const char *folder)
{
    char resolved[PATH_MAX];
    const char *real = realpath(folder, resolved) ? resolved : folder;
    return arena_format(arena, "%s%s", real, strcmp(real, "/") == 0 ? "" : "/");
}

const char *path_relative(Arena *arena, const char *folder, const char *path)
{
    const char *from = path_real_folder(arena, folder), *to = path_real_folder(arena, path_folder(arena, path));
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    /* Folders that share only the root will not be moved together. */
    if (shared <= 1)
        return arena_format(arena, "%s%s", to, basename(path));
    const char *relative = arena_format(arena, "%s%s", to + shared, basename(path));
    for (const char *slash = from + shared; (slash = strchr(slash, '/')); slash++)
        relative = arena_format(arena, "../%s", relative);
    return relative;
}
