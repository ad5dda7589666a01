/* The named materials and groups of a scene and of the files that it includes. */
#pragma once

#include "bench/scene/lookup.h"
#include "bench/scene/scene_keys.h"

typedef struct {
    const char *path; /* of the file that defines it */
    const void *keys; /* MaterialKeys or ObjectList */
} Definition;

typedef struct {
    const char *kind; /* "material" or "group" */
    Lookup lookup;
    const char **names;
    Definition *definitions;
    size_t count;
} Shelf;

typedef struct {
    Shelf materials, groups;
    uint64_t hash; /* of the included files */
} Library;

/* A name in the scene itself wins over an included one. Two included files may not share a name. */
bool library_load(Arena *arena, const SceneKeys *keys, Library *library, Error *error);

bool shelf_find(const Shelf *shelf, const char *name, uint32_t *index, Error *error);
