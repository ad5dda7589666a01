#include "passes/fixtures.h"

#include "passes/telescope/tube.h"

#include <string.h>

static void *enlarged(GpuContext *scratch, const void *items, size_t count, size_t extra, size_t size)
{
    void *copy = gpu_allocate(scratch, count + extra, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

static uint32_t add_hidden_area(World *world, const HiddenArea areas[EYE_COUNT])
{
    Mesh mesh = {.first_vertex = (uint32_t)world->vertex_count, .first_index = (uint32_t)world->index_count};
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        for (uint32_t i = 0; i < areas[eye].corner_count / 3 * 3; i++) {
            vec2s corner = areas[eye].corners[i];
            world->vertices[world->vertex_count++] = (Vertex){.position = {{corner.x, corner.y, (float)eye}}};
            world->indices[world->index_count++] = mesh.vertex_count++;
        }
    }
    mesh.index_count = mesh.vertex_count;
    world->meshes[world->mesh_count] = mesh;
    return (uint32_t)world->mesh_count++;
}

static Mesh add_fence(World *world)
{
    Mesh mesh = {(uint32_t)world->vertex_count, 1, (uint32_t)world->index_count, 3};
    world->vertices[world->vertex_count++] = FENCE_VERTEX;
    for (uint32_t i = 0; i < mesh.index_count; i++)
        world->indices[world->index_count++] = 0;
    return mesh;
}

Fixtures fixtures_add(GpuContext *scratch, World *world, const HiddenArea hidden_areas[EYE_COUNT])
{
    size_t corners = 3 + (size_t)hidden_areas[EYE_LEFT].corner_count + hidden_areas[EYE_RIGHT].corner_count;
    world->vertices = enlarged(scratch, world->vertices, world->vertex_count, TUBE_VERTICES + corners, sizeof(Vertex));
    world->indices = enlarged(scratch, world->indices, world->index_count, TUBE_INDICES + corners, sizeof(uint32_t));
    world->meshes = enlarged(scratch, world->meshes, world->mesh_count, TUBE_MESHES + 1, sizeof(Mesh));
    world->materials = enlarged(scratch, world->materials, world->material_count, TUBE_MATERIALS, sizeof(Material));
    world->objects = enlarged(scratch, world->objects, world->object_count, TUBE_PARTS, sizeof(Object));
    if (scratch->failed)
        return (Fixtures){};

    Fixtures fixtures = {.hidden_area = add_hidden_area(world, hidden_areas),
                         .tube_parts = world->telescope.enabled ? TUBE_PARTS : 0};
    fixtures.fence = add_fence(world);
    fixtures.tube_meshes = tube_build(world);
    return fixtures;
}
