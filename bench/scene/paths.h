/* Where a scene's files are. */
#pragma once

#include "bench/base/arena.h"

/* A path that a file in `folder` names. A backslash parts folders too, as files made on Windows have it. */
const char *path_from(Arena *arena, const char *folder, const char *path);

/* Undoes escapes such as %20. */
char *path_from_uri(Arena *arena, const char *uri);

/* How a file in `folder` names the file at `path`: the reverse of path_from. Both must exist. */
const char *path_relative(Arena *arena, const char *folder, const char *path);

/* With links resolved, and a slash at its end. */
const char *path_real_folder(Arena *arena, const char *folder);
