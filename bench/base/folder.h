/* Folders, and the names in them. */
#pragma once

#include "bench/base/arena.h"
#include "passes/error.h"

/* The names with that ending, sorted, then nullptr. Leaves out hidden ones. Empty if there is no such folder. */
const char **folder_list(Arena *arena, const char *folder, const char *ending);

/* With one slash between them, and with no "./" before. */
const char *folder_join(Arena *arena, const char *folder, const char *name);

/* One name for a folder however it was spelled: relative if it lies in the working folder, and else absolute. */
const char *folder_shortest_name(Arena *arena, const char *folder);

/* True if joining it to a folder gives something directly inside that folder. */
bool folder_name_is_plain(const char *name);

/* With its parents. */
bool folder_create(const char *path, Error *error);

/* With all that is in it. Follows no links. */
void folder_remove(const char *path);

/* The folder that holds the path: "." for a bare name. */
char *path_folder(Arena *arena, const char *path);
