#include "bench/scene/library.h"

#include "bench/base/folder.h"
#include "bench/base/suggest.h"
#include "bench/scene/json.h"

static bool shelve(Shelf *shelf, const KeyMap *map, size_t item_size, const char *path, const char *scene_path,
                   Error *error)
{
    Arena *arena = shelf->lookup.arena;
    shelf->names = arena_reserve(arena, shelf->names, shelf->count, map->count, sizeof *shelf->names);
    for (size_t i = 0; i < map->count; i++) {
        uint32_t index = (uint32_t)shelf->count;
        if (!lookup_find(&shelf->lookup, hash_text(map->names[i]), &index)) {
            lookup_add(&shelf->lookup, hash_text(map->names[i]), index);
            shelf->names[index] = map->names[i];
            ARENA_APPEND(arena, shelf->definitions, shelf->count,
                         (Definition){path, (char *)map->items + i * item_size});
            // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a name that is found has a definition
        } else if (shelf->definitions[index].path != scene_path) {
            return error_set(error, ERROR_INPUT, "%s: the %s \"%.80s\" is also in %s; rename one", path, shelf->kind,
                             map->names[i], shelf->definitions[index].path);
        }
    }
    return true;
}

static bool shelve_parts(Library *library, const Parts *parts, const char *path, const char *scene_path, Error *error)
{
    return shelve(&library->materials, &parts->materials, sizeof(MaterialKeys), path, scene_path, error) &&
           shelve(&library->groups, &parts->groups, sizeof(ObjectList), path, scene_path, error);
}

static bool include(Arena *arena, Library *library, const char *path, const char *scene_path, Error *error)
{
    cJSON *json = json_read(path, error);
    if (!json)
        return false;
    Parts parts = {};
    bool ok = keys_read(&(KeyReader){arena, path_folder(arena, path), error}, &parts_key, json, &parts) ||
              error_prefix(error, "%s: ", path);
    library->hash = json_hash(json, library->hash);
    cJSON_Delete(json);
    return ok && shelve_parts(library, &parts, path, scene_path, error);
}

bool library_load(Arena *arena, const SceneKeys *keys, Library *library, Error *error)
{
    const char *path = keys->scene.path;
    *library = (Library){.materials = {"material", .lookup.arena = arena}, .groups = {"group", .lookup.arena = arena}};
    if (!shelve_parts(library, &keys->parts, path, path, error))
        return false;
    for (size_t i = 0; i < keys->include_count; i++) {
        if (!include(arena, library, keys->include_paths[i], path, error))
            return error_prefix(error, "%s: include[%zu]: ", path, i);
    }
    return true;
}

bool shelf_find(const Shelf *shelf, const char *name, uint32_t *index, Error *error)
{
    return lookup_find(&shelf->lookup, hash_text(name), index) ||
           error_set(error, ERROR_INPUT, "no such %s \"%.80s\"; %s", shelf->kind, name,
                     suggest(name, shelf->names, shelf->count).text);
}
