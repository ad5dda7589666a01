#include "bench/scene/assets.h"

#include "bench/scene/limits.h"

#include <stb_image.h>
#include <string.h>

Assets assets_start(Arena *arena, Arena *scratch, World *world)
{
    Lookup empty = {.arena = scratch};
    return (Assets){.arena = arena,
                    .scratch = scratch,
                    .world = world,
                    .file_lookup = empty,
                    .image_lookup = empty,
                    .texture_lookup = empty,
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

static bool refuse_image(Error *error)
{
    return error_set(error, ERROR_INPUT, "not a readable PNG, JPEG, TGA or BMP image (%s)", stbi_failure_reason());
}

/* Fills the texture's size and place. */
static bool decode_image(Assets *assets, Bytes image, Texture *texture, Error *error)
{
    World *world = assets->world;
    const stbi_uc *encoded = (const stbi_uc *)image.data;
    int width, height;
    if (!stbi_info_from_memory(encoded, (int)image.size, &width, &height, NULL))
        return refuse_image(error);
    if (width < 1 || height < 1 || width > TEXTURE_SIDE_LIMIT || height > TEXTURE_SIDE_LIMIT)
        return error_set(error, ERROR_INPUT, "%dx%d texels is outside the limit of %d a side", width, height,
                         TEXTURE_SIDE_LIMIT);
    size_t size = (size_t)width * (size_t)height * 4;
    if (world->texel_bytes + size > TEXEL_BYTE_LIMIT)
        return error_set(error, ERROR_INPUT, "the scene's textures pass the limit of %d MiB", TEXEL_BYTE_LIMIT >> 20);

    stbi_uc *texels = stbi_load_from_memory(encoded, (int)image.size, &width, &height, NULL, 4);
    if (!texels)
        return refuse_image(error);
    world->texels = arena_reserve(assets->arena, world->texels, world->texel_bytes, size, 1);
    memcpy(world->texels + world->texel_bytes, texels, size);
    stbi_image_free(texels);
    texture->first_byte = world->texel_bytes;
    texture->width = (uint32_t)width;
    texture->height = (uint32_t)height;
    world->texel_bytes += size;
    return true;
}

bool assets_add_texture(Assets *assets, Bytes image, Texture texture, uint32_t *index, Error *error)
{
    World *world = assets->world;
    Hash image_hash = hash_bytes(image.data, image.size);
    const uint64_t identity[] = {image_hash.low64, image_hash.high64, texture.wrap_u,
                                 texture.wrap_v,   texture.nearest,   texture.srgb};
    Hash hash = hash_bytes(identity, sizeof identity);
    if (lookup_find(&assets->texture_lookup, hash, index))
        return true;

    uint32_t twin;
    if (lookup_find(&assets->image_lookup, image_hash, &twin)) {
        texture.first_byte = world->textures[twin].first_byte;
        texture.width = world->textures[twin].width;
        texture.height = world->textures[twin].height;
    } else if (!decode_image(assets, image, &texture, error)) {
        return false;
    }
    *index = (uint32_t)world->texture_count;
    lookup_add(&assets->image_lookup, image_hash, *index);
    lookup_add(&assets->texture_lookup, hash, *index);
    ARENA_APPEND(assets->arena, world->textures, world->texture_count, texture);
    return true;
}

bool assets_add_texture_file(Assets *assets, const char *path, Texture texture, uint32_t *index, Error *error)
{
    /* Found by its path first, so that many materials with one image do not each hash it. */
    const uint64_t identity[] = {hash_text(path).low64, hash_text(path).high64, texture.wrap_u,
                                 texture.wrap_v,        texture.nearest,        texture.srgb};
    Hash hash = hash_bytes(identity, sizeof identity);
    if (lookup_find(&assets->texture_lookup, hash, index))
        return true;
    Bytes image;
    if (!assets_read_file(assets, path, &image, error))
        return false;
    if (!assets_add_texture(assets, image, texture, index, error))
        return error_prefix(error, "%s: ", path);
    lookup_add(&assets->texture_lookup, hash, *index);
    return true;
}

uint32_t assets_add_material(Assets *assets, const Material *material)
{
    World *world = assets->world;
    _Static_assert(sizeof(Material) - offsetof(Material, double_sided) <= _Alignof(Material), "only padding follows");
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
