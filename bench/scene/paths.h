/* Where a scene's files are. */
#pragma once

#include "bench/base/arena.h"
#include "passes/error.h"

/* A path that a file in `folder` names. A backslash parts folders too, as files made on Windows have it. */
char *path_from(Arena *arena, const char *folder, const char *path);

/* Undoes escapes such as %20. */
char *path_from_uri(Arena *arena, const char *uri);

/* How a file in `folder` names the file at `path`: the reverse of path_from. Both must exist. */
const char *path_relative(Arena *arena, const char *folder, const char *path);

/* The file for a path or a shipped scene's name, or NULL. A file in the working folder wins over a shipped name. */
const char *scene_find(Arena *arena, const char *name, Error *error);

bool scene_is_shipped(Arena *arena, const char *path);

/* Without folder or .json, and safe as a file's name. */
const char *scene_name_of(Arena *arena, const char *path);
