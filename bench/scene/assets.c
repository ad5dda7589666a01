#include "bench/scene/assets.h"

#include "bench/scene/limits.h"

Assets assets_start(Arena *arena, Arena *scratch, World *world)
{
    Lookup empty = {.arena = scratch};
    return (Assets){.arena = arena,
                    .scratch = scratch,
                    .world = world,
                    .file_lookup = empty,
                    .image_lookup = empty,
                    .texture_lookup = empty,
                    .texture_path_lookup = empty,
                    .note_lookup = empty,
                    .material_lookup = empty,
                    .mesh_lookup = empty};
}

bool assets_read_file(Assets *assets, const char *path, Bytes *bytes, Error *error)
{
    uint32_t index = (uint32_t)assets->file_count;
    if (!lookup_find(&assets->file_lookup, hash_text(path), &index)) {
        if (!file_read(assets->scratch, path, ASSET_BYTE_LIMIT, bytes, error))
            return false;
        assets->files_hash = XXH3_64bits_withSeed(bytes->data, bytes->size, assets->files_hash);
        lookup_add(&assets->file_lookup, hash_text(path), index);
        ARENA_APPEND(assets->scratch, assets->files, assets->file_count, *bytes);
    }
    *bytes = assets->files[index];
    return true;
}

void assets_note(Assets *assets, const char *path, const char *omitted)
{
    const Hash identity[] = {hash_text(path), hash_text(omitted)};
    if (lookup_add(&assets->note_lookup, hash_bytes(identity, sizeof identity), 0))
        ARENA_APPEND(assets->arena, assets->notes, assets->note_count,
                     arena_format(assets->arena, "%s: drawn without %s", path, omitted));
}

uint32_t assets_add_material(Assets *assets, const Material *material)
{
    World *world = assets->world;
    static_assert(sizeof(Material) - offsetof(Material, double_sided) <= alignof(Material), "only padding follows");
    Hash hash = hash_bytes(material, offsetof(Material, double_sided) + sizeof(bool));
    uint32_t index = (uint32_t)world->material_count;
    if (!lookup_find(&assets->material_lookup, hash, &index)) {
        lookup_add(&assets->material_lookup, hash, index);
        ARENA_APPEND(assets->arena, world->materials, world->material_count, *material);
    }
    return index;
}

bool assets_draft_mesh(Assets *assets, size_t vertex_count, size_t triangle_count, MeshDraft *draft, Error *error)
{
    World *world = assets->world;
    if (world->index_count / 3 + triangle_count > STORED_TRIANGLE_LIMIT ||
        (world->vertex_count + vertex_count) / 3 > STORED_TRIANGLE_LIMIT)
        return error_set(error, ERROR_INPUT, "the scene's meshes pass the limit of %d triangles",
                         STORED_TRIANGLE_LIMIT);
    world->vertices = arena_reserve(assets->arena, world->vertices, world->vertex_count, vertex_count, sizeof(Vertex));
    world->indices =
        arena_reserve(assets->arena, world->indices, world->index_count, 3 * triangle_count, sizeof(uint32_t));
    *draft =
        (MeshDraft){.vertices = world->vertices + world->vertex_count, .indices = world->indices + world->index_count};
    return true;
}

uint32_t assets_add_mesh(Assets *assets, const MeshDraft *draft)
{
    World *world = assets->world;
    const Hash halves[] = {hash_bytes(draft->vertices, draft->vertex_count * sizeof(Vertex)),
                           hash_bytes(draft->indices, draft->index_count * sizeof(uint32_t))};
    Hash hash = hash_bytes(halves, sizeof halves);
    uint32_t index = (uint32_t)world->mesh_count;
    if (lookup_find(&assets->mesh_lookup, hash, &index))
        return index;
    lookup_add(&assets->mesh_lookup, hash, index);
    Mesh mesh = {(uint32_t)world->vertex_count, draft->vertex_count, (uint32_t)world->index_count, draft->index_count};
    ARENA_APPEND(assets->arena, world->meshes, world->mesh_count, mesh);
    world->vertex_count += draft->vertex_count;
    world->index_count += draft->index_count;
    return index;
}
