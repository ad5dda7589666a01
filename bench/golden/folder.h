/* Names in a folder. */
#pragma once

#include "bench/base/files.h"

/* The names with that ending, sorted, then NULL. Leaves out hidden ones. Empty if there is no such folder. */
const char **folder_list(Arena *arena, const char *folder, const char *ending);

const char *folder_join(Arena *arena, const char *folder, const char *name);

/* One name for a folder however it was spelled: relative if it lies in the working folder, and else absolute. */
const char *folder_shortest_name(Arena *arena, const char *folder);

/* True if joining it to a folder gives something directly inside that folder. */
bool folder_name_is_plain(const char *name);
