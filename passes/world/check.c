#include "passes/world.h"

static bool range_fits(uint64_t first, uint64_t count, uint64_t size)
{
    return first <= size && count <= size - first;
}

static bool mesh_is_sound(const World *world, Mesh mesh)
{
    if (!range_fits(mesh.first_vertex, mesh.vertex_count, world->vertex_count) ||
        !range_fits(mesh.first_index, mesh.index_count, world->index_count) || mesh.index_count % 3)
        return false;
    for (uint32_t i = 0; i < mesh.index_count; i++)
        if (world->indices[mesh.first_index + i] >= mesh.vertex_count)
            return false;
    return true;
}

static bool texture_is_sound(const World *world, const Texture *texture)
{
    return texture->width && texture->height && texture->width <= UINT16_MAX && texture->height <= UINT16_MAX &&
           texture->wrap_u < WRAP_COUNT && texture->wrap_v < WRAP_COUNT && texture->first_byte % 4 == 0 &&
           range_fits(texture->first_byte, (uint64_t)texture->width * texture->height * 4, world->texel_bytes);
}

static bool material_is_sound(const World *world, const Material *material)
{
    for (int slot = 0; slot < TEXTURE_SLOT_COUNT; slot++)
        if (material->textures[slot] != NO_TEXTURE && material->textures[slot] >= world->texture_count)
            return false;
    return material->alpha_mode < ALPHA_MODE_COUNT;
}

static bool object_is_sound(const World *world, const Object *object)
{
    return object->mesh < world->mesh_count && object->material < world->material_count &&
           object->anchor < ANCHOR_COUNT;
}

static bool unsound(Error *error, const char *kind, size_t index)
{
    return error_set(error, ERROR_INPUT, "the world's %s %zu refers to something that the world lacks", kind, index);
}

bool world_check(const World *world, Error *error)
{
    for (size_t i = 0; i < world->mesh_count; i++)
        if (!mesh_is_sound(world, world->meshes[i]))
            return unsound(error, "mesh", i);
    for (size_t i = 0; i < world->texture_count; i++)
        if (!texture_is_sound(world, &world->textures[i]))
            return unsound(error, "texture", i);
    for (size_t i = 0; i < world->material_count; i++)
        if (!material_is_sound(world, &world->materials[i]))
            return unsound(error, "material", i);
    for (size_t i = 0; i < world->object_count; i++)
        if (!object_is_sound(world, &world->objects[i]))
            return unsound(error, "object", i);
    if (!(world->near_m > 0 && world->far_m > world->near_m))
        return error_set(error, ERROR_INPUT, "the world's near plane must lie between zero and its far plane");
    if (world->sun.shadows && !(world->sun.shadow_size > 0 && world->sun.shadow_size <= UINT16_MAX))
        return error_set(error, ERROR_INPUT, "the world's sun has shadows, but no usable shadow map size");
    return true;
}
