/* Gathers a world's meshes, materials and textures, each once. */
#pragma once

#include "bench/base/files.h"
#include "bench/scene/lookup.h"
#include "passes/world.h"

typedef struct PendingImage PendingImage;

typedef struct {
    Arena *arena;   /* the world's */
    Arena *scratch; /* freed once the scene has loaded */
    World *world;
    uint64_t files_hash; /* of every file read */

    Lookup file_lookup, image_lookup, texture_lookup, texture_path_lookup, material_lookup, mesh_lookup, note_lookup;
    Bytes *files;
    PendingImage *images;
    const char **notes;
    size_t file_count, image_count, note_count;
} Assets;

Assets assets_start(Arena *arena, Arena *scratch, World *world);

/* A model's or a texture's file. */
bool assets_read_file(Assets *assets, const char *path, Bytes *bytes, Error *error);

/* Notes, once, that a part of a file is not drawn. */
void assets_note(Assets *assets, const char *path, const char *omitted);

/* `texture` gives the sampler. `encoded` is a whole PNG, JPEG, TGA or BMP file. `label` names it in errors, and must
 * last as long as the assets. */
bool assets_add_texture(Assets *assets, Bytes encoded, const char *label, Texture texture, uint32_t *index,
                        Error *error);
bool assets_add_texture_file(Assets *assets, const char *path, Texture texture, uint32_t *index, Error *error);

/* Fills the world's texels, once every texture has been added. */
bool assets_decode_images(Assets *assets, Error *error);

uint32_t assets_add_material(Assets *assets, const Material *material);

/* Room at the end of the world's arrays, to fill and then pass to assets_add_mesh. */
typedef struct {
    Vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} MeshDraft;

/* The counts are the most that the mesh may have; the draft's start at zero. */
bool assets_draft_mesh(Assets *assets, size_t vertex_count, size_t triangle_count, MeshDraft *draft, Error *error);
uint32_t assets_add_mesh(Assets *assets, const MeshDraft *draft);

static inline bool slot_is_srgb(int slot)
{
    return slot == TEXTURE_COLOR || slot == TEXTURE_EMISSIVE;
}
