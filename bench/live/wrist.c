#include "bench/live/wrist.h"

#include "bench/live/panel.h"

#include <string.h>

static const float WIDTH_M = 0.16f, HEIGHT_M = 0.16f * PANEL_HEIGHT / PANEL_WIDTH;
static const float FROM_GRIP_M = 0.13f;
static const float LEAST_HEIGHT_M = 0.05f, MOST_HEIGHT_M = 0.15f, CLEARANCE_M = 0.005f;

/* In the left grip's space, -X is out of the back of the hand and +Y is toward the wrist. */
static float triangle_height_m(const World *world, const Object *object, const uint32_t *indices)
{
    mat4s grip_from_mesh = affine_matrix(object->anchor_from_mesh);
    const Vertex *vertices = world->vertices + world->meshes[object->mesh].first_vertex;
    vec3s low = glms_vec3_broadcast(INFINITY), high = glms_vec3_broadcast(-INFINITY);
    for (int corner = 0; corner < 3; corner++) {
        vec3s point = glms_mat4_mulv3(grip_from_mesh, vertices[indices[corner]].position, 1);
        low = glms_vec3_minv(low, point);
        high = glms_vec3_maxv(high, point);
    }
    bool under_panel = high.y > FROM_GRIP_M - WIDTH_M / 2 && low.y < FROM_GRIP_M + WIDTH_M / 2 &&
                       high.z > -HEIGHT_M / 2 && low.z < HEIGHT_M / 2;
    return under_panel ? -low.x : 0;
}

static float height_over_sleeve_m(const World *world)
{
    float height_m = 0;
    for (size_t index = 0; index < world->object_count; index++) {
        const Object *object = &world->objects[index];
        const Mesh *mesh = &world->meshes[object->mesh];
        for (uint32_t i = 0; object->anchor == ANCHOR_LEFT_HAND && i + 2 < mesh->index_count; i += 3)
            height_m = fmaxf(height_m, triangle_height_m(world, object, world->indices + mesh->first_index + i));
    }
    return glm_clamp(height_m + CLEARANCE_M, LEAST_HEIGHT_M, MOST_HEIGHT_M);
}

static void *extended(Arena *arena, const void *items, size_t *count, const void *extra, size_t extra_count,
                      size_t size)
{
    uint8_t *copy = arena_allocate(arena, *count + extra_count, size);
    if (*count)
        memcpy(copy, items, *count * size);
    if (extra)
        memcpy(copy + *count * size, extra, extra_count * size);
    *count += extra_count;
    return copy;
}

#define EXTEND(arena, array, count, extra, extra_count) \
    ((array) = extended(arena, array, &(count), extra, extra_count, sizeof *(array)))

void wrist_add_panel(Arena *arena, World *world)
{
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        vec2s uv = {{(float)(i & 1), (float)(i >> 1)}};
        vec3s position = vec3_of((uv.x - 0.5f) * WIDTH_M, (0.5f - uv.y) * HEIGHT_M, 0);
        corners[i] = (Vertex){position, {{0, 0, 1}}, uv, {255, 255, 255, 255}};
    }
    Mesh mesh = {(uint32_t)world->vertex_count, COUNT_OF(corners), (uint32_t)world->index_count, COUNT_OF(indices)};
    Texture texture = {world->texel_bytes, PANEL_WIDTH, PANEL_HEIGHT, WRAP_CLAMP, WRAP_CLAMP, .srgb = true};
    Material material = MATERIAL_DEFAULT;
    material.unlit = true;
    material.textures[TEXTURE_COLOR] = (uint32_t)world->texture_count;
    /* Like a watch: over the back of the wrist, with lines that run toward the hand. */
    Affine grip_from_panel = {{{{0, 0, -1, -height_over_sleeve_m(world)}}, {{-1, 0, 0, FROM_GRIP_M}}, {{0, 1, 0, 0}}}};
    Object object = {.anchor_from_mesh = grip_from_panel,
                     .mesh = (uint32_t)world->mesh_count,
                     .material = (uint32_t)world->material_count,
                     .anchor = ANCHOR_LEFT_HAND};

    EXTEND(arena, world->vertices, world->vertex_count, corners, COUNT_OF(corners));
    EXTEND(arena, world->indices, world->index_count, indices, COUNT_OF(indices));
    EXTEND(arena, world->meshes, world->mesh_count, &mesh, 1);
    EXTEND(arena, world->texels, world->texel_bytes, nullptr, PANEL_BYTES);
    EXTEND(arena, world->textures, world->texture_count, &texture, 1);
    EXTEND(arena, world->materials, world->material_count, &material, 1);
    EXTEND(arena, world->objects, world->object_count, &object, 1);
}
