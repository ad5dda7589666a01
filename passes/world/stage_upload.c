/* Meshes, textures and materials, on their way to the GPU. */
#include "passes/world/stage.h"
#include "passes/world/variants.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Smaller clusters cull closer, but share fewer vertices and take more draws. */
enum { CLUSTER_TRIANGLES = 96 };

static Box bounds_of(const Vertex *vertices, const uint32_t *indices, uint32_t index_count)
{
    vec3s low = glms_vec3_fill(FLT_MAX);
    vec3s high = glms_vec3_fill(-FLT_MAX);
    for (uint32_t i = 0; i < index_count; i++) {
        low = glms_vec3_minv(low, vertices[indices[i]].position);
        high = glms_vec3_maxv(high, vertices[indices[i]].position);
    }
    return index_count ? box_between(low, high) : (Box){};
}

static int compare_ids(const void *a, const void *b)
{
    uint32_t first = ((const BoxEntry *)a)->id;
    uint32_t second = ((const BoxEntry *)b)->id;
    return (first > second) - (first < second);
}

/* Writes the mesh's indices to `sorted` so that each cluster's are adjacent. */
static const BoxNode *cluster(GpuContext *context, const World *world, Mesh mesh, BoxEntry *entries, uint32_t *sorted)
{
    const uint32_t *indices = world->indices + mesh.first_index;
    uint32_t triangle_count = mesh.index_count / 3;
    BoxNode *nodes = GPU_NEW(context, BoxNode, box_tree_node_limit(triangle_count, CLUSTER_TRIANGLES));
    if (!nodes)
        return nullptr;
    for (uint32_t i = 0; i < triangle_count; i++)
        entries[i] = (BoxEntry){bounds_of(world->vertices + mesh.first_vertex, indices + 3 * i, 3), i};

    uint32_t node_count = box_tree_build(entries, triangle_count, CLUSTER_TRIANGLES, nodes);
    /* The author's order within a cluster keeps most of its reuse of vertices. */
    for (uint32_t i = 0; i < node_count; i++)
        if (!nodes[i].second_child)
            qsort(entries + nodes[i].first, nodes[i].count, sizeof *entries, compare_ids);
    for (uint32_t i = 0; i < triangle_count; i++)
        memcpy(sorted + 3 * i, indices + 3 * entries[i].id, 3 * sizeof *indices);
    return nodes;
}

static void prepare_meshes(Stage *stage, GpuContext *context, GpuContext *scratch, const World *world,
                           uint32_t *indices)
{
    /* Blending depends on the order of triangles, so meshes that blend keep theirs. */
    bool *blends = GPU_NEW(scratch, bool, world->mesh_count);
    BoxEntry *entries = GPU_NEW(scratch, BoxEntry, world->index_count / 3);
    if (!blends || !entries)
        return;
    for (size_t i = 0; i < world->object_count; i++)
        if (world->materials[world->objects[i].material].alpha_mode == ALPHA_BLEND)
            blends[world->objects[i].mesh] = true;

    for (size_t i = 0; i < world->mesh_count; i++) {
        Mesh mesh = world->meshes[i];
        StageMesh *prepared = &stage->meshes[i];
        prepared->mesh = mesh;
        prepared->bounds =
            bounds_of(world->vertices + mesh.first_vertex, world->indices + mesh.first_index, mesh.index_count);
        if (mesh.index_count / 3 > 2 * CLUSTER_TRIANGLES && !blends[i])
            prepared->clusters = cluster(context, world, mesh, entries, indices + mesh.first_index);
    }
}

static void upload_geometry(Stage *stage, GpuContext *context, GpuContext *scratch, VkCommandBuffer commands,
                            const World *world)
{
    stage->index_offset = world->vertex_count * sizeof(Vertex);
    size_t size = stage->index_offset + world->index_count * sizeof(uint32_t);
    GpuBuffer staging =
        gpu_buffer_create(scratch, "geometry upload", size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MEMORY_UPLOAD);
    stage->geometry = gpu_buffer_create(context, "geometry buffer", size,
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                            VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                                        MEMORY_DEVICE);
    if (scratch->failed || context->failed)
        return;

    memcpy(staging.mapped, world->vertices, stage->index_offset);
    memcpy(staging.mapped + stage->index_offset, world->indices, size - stage->index_offset);
    prepare_meshes(stage, context, scratch, world, (uint32_t *)(staging.mapped + stage->index_offset));

    vkCmdCopyBuffer(commands, staging.handle, stage->geometry.handle, 1, &(VkBufferCopy){.size = size});
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_INDEX_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_VERTEX_INPUT_BIT, 0, 1, &barrier,
                         0, nullptr, 0, nullptr);
}

static GpuImage *upload_texture(GpuContext *context, VkCommandBuffer commands, VkBuffer staging, Texture texture)
{
    GpuImage *image = gpu_image_create(
        context, &(ImageInfo){.label = "texture",
                              .format = texture.srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
                              .width = texture.width,
                              .height = texture.height,
                              .layers = 1,
                              .samples = 1,
                              .use = IMAGE_TEXTURE});
    if (image)
        gpu_texture_fill(commands, image, staging, texture.first_byte);
    return image;
}

static void upload_textures(Stage *stage, GpuContext *context, GpuContext *scratch, VkCommandBuffer commands,
                            const World *world)
{
    const size_t white_at = (world->texel_bytes + 3) & ~(size_t)3;
    GpuBuffer staging =
        gpu_buffer_create(scratch, "texture upload", white_at + 4, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MEMORY_UPLOAD);
    if (!staging.mapped)
        return;
    if (world->texel_bytes)
        memcpy(staging.mapped, world->texels, world->texel_bytes);
    memset(staging.mapped + white_at, UINT8_MAX, 4);

    stage->white = upload_texture(context, commands, staging.handle, (Texture){white_at, .width = 1, .height = 1});
    stage->texture_count = (uint32_t)world->texture_count;
    for (size_t i = 0; i < world->texture_count; i++)
        stage->textures[i] = upload_texture(context, commands, staging.handle, world->textures[i]);
}

static StageMaterial prepare_material(const Stage *stage, GpuContext *context, const World *world,
                                      const Material *material)
{
    bool is_water = material->wave_height_m > 0;
    StageMaterial prepared = {
        .constants = {material->color, material->emissive, material->alpha_cutoff, material->uv_scale,
                      material->metallic, material->roughness, material->wave_height_m, material->wave_length_m},
        .variant = (material->unlit ? VARIANT_UNLIT : 0) | (is_water ? VARIANT_WATER : 0) |
                   (material->alpha_mode == ALPHA_BLEND ? VARIANT_BLENDED : 0) |
                   (glms_vec3_max(material->emissive) > 0 ? VARIANT_GLOWS : 0),
        .rank = material->alpha_mode == ALPHA_BLEND  ? RANK_BLENDED
                : material->alpha_mode == ALPHA_MASK ? RANK_MASKED
                : is_water                           ? RANK_WATER
                                                     : RANK_OPAQUE,
        .faces = material->double_sided ? FACES_BOTH : FACES_FRONT,
    };
    TextureBinding bindings[TEXTURE_SLOT_COUNT];
    for (uint32_t slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        bindings[slot] = (TextureBinding){.image = stage->white};
        uint32_t index = material->textures[slot];
        if (index == NO_TEXTURE)
            continue;
        const Texture *texture = &world->textures[index];
        bindings[slot] = (TextureBinding){
            stage->textures[index],
            {texture->wrap_u, texture->wrap_v, texture->nearest ? FILTER_NEAREST_MAGNIFIED : FILTER_LINEAR}};
        prepared.variant |= 1u << slot;
    }
    bool has_textures = prepared.variant & ((1u << TEXTURE_SLOT_COUNT) - 1);
    prepared.textures =
        has_textures ? gpu_texture_set_create(context, bindings) : gpu_attachment_set(context, bindings);
    return prepared;
}

void stage_upload(Stage *stage, GpuContext *context, GpuContext *scratch, VkCommandBuffer commands, const World *world)
{
    stage->meshes = GPU_NEW(context, StageMesh, world->mesh_count);
    stage->mesh_count = (uint32_t)world->mesh_count;
    stage->materials = GPU_NEW(context, StageMaterial, world->material_count);
    stage->material_count = (uint32_t)world->material_count;
    stage->textures = gpu_allocate(context, world->texture_count, sizeof(void *));
    if (context->failed)
        return;
    upload_geometry(stage, context, scratch, commands, world);
    upload_textures(stage, context, scratch, commands, world);
    for (size_t i = 0; i < world->material_count && !scratch->failed; i++)
        stage->materials[i] = prepare_material(stage, context, world, &world->materials[i]);
}
