/* Scenes by name: those that ship with the program, and how others are told from them. */
#pragma once

#include "bench/base/arena.h"
#include "passes/error.h"

/* The file for a path or a shipped scene's name, or nullptr. A file in the working folder wins over a shipped name. */
const char *scene_find(Arena *arena, const char *name, Error *error);

bool scene_is_shipped(Arena *arena, const char *path);

/* Without folder or .json, and safe as a file's name. */
const char *scene_name_of(Arena *arena, const char *path);
