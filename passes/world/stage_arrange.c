/* Objects, grouped into surfaces and runs, and sorted into the tree. */
#include "passes/world/stage.h"

#include <stdlib.h>

/* A run comes from one cell of neighbouring objects, so that its bounds stay small. */
enum { CELL_ITEMS = 192, LEAF_RUNS = 4 };

/* Finds a surface by a linear probe. Slots hold a surface's index plus one. */
typedef struct {
    uint32_t *slots;
    size_t slot_count;
} SurfaceIndex;

static bool is_movable(const Object *object)
{
    return object->anchor != ANCHOR_WORLD || object->first_person;
}

uint32_t object_flags(const Object *object, const StageMaterial *material)
{
    bool casts_shadow =
        object->casts_shadow && material->rank != RANK_BLENDED && material->constants.wave_height_m == 0;
    return ITEM_MAY_COVER_LENS | (object->first_person ? ITEM_VIEWMODEL : ITEM_WORLD) |
           (object->in_lens ? ITEM_IN_LENS : 0) | (casts_shadow ? ITEM_CASTS_SHADOW : 0);
}

static uint32_t surface_for(Stage *stage, SurfaceIndex index, const Object *object)
{
    const vec4s *rows = object->anchor_from_mesh.row;
    float determinant = glms_vec3_dot(glms_vec3(rows[0]), glms_vec3_cross(glms_vec3(rows[1]), glms_vec3(rows[2])));
    Surface wanted = {.mesh = &stage->meshes[object->mesh],
                      .material = &stage->materials[object->material],
                      .mirrored = determinant < 0,
                      .in_lens = object->in_lens};

    size_t slot = (object->mesh * 0x9e3779b1u + object->material * 0x85ebca6bu) % index.slot_count;
    for (; index.slots[slot]; slot = (slot + 1) % index.slot_count) {
        const Surface *known = &stage->surfaces[index.slots[slot] - 1];
        if (known->mesh == wanted.mesh && known->material == wanted.material && known->mirrored == wanted.mirrored &&
            known->in_lens == wanted.in_lens)
            return index.slots[slot] - 1;
    }
    stage->surfaces[stage->surface_count] = wanted;
    index.slots[slot] = ++stage->surface_count;
    return stage->surface_count - 1;
}

static Box item_bounds(const StageMesh *mesh, const StageMaterial *material, const Affine *transform)
{
    Box bounds = box_transformed(&mesh->bounds, transform);
    bounds.half.y += material->constants.wave_height_m;
    return bounds;
}

void stage_place(Stage *stage, uint32_t item, Affine transform)
{
    const Surface *surface = &stage->surfaces[stage->items[item].surface];
    stage->transforms[item] = transform;
    stage->items[item].bounds = item_bounds(surface->mesh, surface->material, &transform);
}

static void add_item(Stage *stage, SurfaceIndex index, const Object *object)
{
    const StageMaterial *material = &stage->materials[object->material];
    Item item = {.surface = surface_for(stage, index, object), .flags = object_flags(object, material)};
    stage->surfaces[item.surface].possible_flags |= item.flags | (is_movable(object) ? ITEM_WORLD | ITEM_VIEWMODEL : 0);
    stage->blended_count += material->rank == RANK_BLENDED;
    stage->items[stage->item_count] = item;
    stage_place(stage, stage->item_count++, object->anchor_from_mesh);
}

typedef struct {
    uint64_t kind;
    BoxEntry entry;
} Keyed;

static int compare_keyed(const void *a, const void *b)
{
    const Keyed *first = a;
    const Keyed *second = b;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    return (first->entry.id > second->entry.id) - (first->entry.id < second->entry.id);
}

/* Brings objects of one mesh and material together, and otherwise keeps them in the world's order. */
static void sort_by_kind(BoxEntry *cell, uint32_t count, const World *world)
{
    Keyed keyed[CELL_ITEMS];
    for (uint32_t i = 0; i < count; i++) {
        const Object *object = &world->objects[cell[i].id];
        keyed[i] = (Keyed){(uint64_t)object->material << 32 | object->mesh, cell[i]};
    }
    qsort(keyed, count, sizeof *keyed, compare_keyed);
    for (uint32_t i = 0; i < count; i++)
        cell[i] = keyed[i].entry;
}

/* Adds a cell's objects as items, and appends their runs. */
static uint32_t add_cell(Stage *stage, SurfaceIndex index, const World *world, BoxEntry *cell, uint32_t count,
                         Run *runs)
{
    sort_by_kind(cell, count, world);
    uint32_t first_item = stage->item_count;
    uint32_t run_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        add_item(stage, index, &world->objects[cell[i].id]);
        const Item *item = &stage->items[first_item + i];
        if (i == 0 || item->surface != item[-1].surface || item->flags != item[-1].flags)
            runs[run_count++] = (Run){.all = *item, .first = first_item + i};
        runs[run_count - 1].count++;
    }
    for (uint32_t i = 0; i < run_count; i++)
        runs[i].all.bounds = box_around(cell + runs[i].first - first_item, runs[i].count);
    return run_count;
}

/* `entries` holds the fixed objects, and is used up. */
static void add_fixed(Stage *stage, GpuContext *context, GpuContext *scratch, SurfaceIndex index, const World *world,
                      BoxEntry *entries)
{
    BoxNode *cells = GPU_NEW(scratch, BoxNode, box_tree_node_limit(stage->fixed_count, CELL_ITEMS));
    Run *runs = GPU_NEW(scratch, Run, stage->fixed_count);
    if (scratch->failed)
        return;
    uint32_t node_count = box_tree_build(entries, stage->fixed_count, CELL_ITEMS, cells);
    uint32_t run_count = 0;
    for (const BoxNode *cell = cells; cell < cells + node_count; cell++)
        if (!cell->second_child)
            run_count += add_cell(stage, index, world, entries + cell->first, cell->count, runs + run_count);

    stage->runs = GPU_NEW(context, Run, run_count);
    stage->tree = GPU_NEW(context, BoxNode, box_tree_node_limit(run_count, LEAF_RUNS));
    if (context->failed)
        return;
    for (uint32_t i = 0; i < run_count; i++)
        entries[i] = (BoxEntry){runs[i].all.bounds, i};
    stage->run_count = run_count;
    stage->node_count = box_tree_build(entries, run_count, LEAF_RUNS, stage->tree);
    for (uint32_t i = 0; i < run_count; i++)
        stage->runs[i] = runs[entries[i].id];
}

void stage_arrange(Stage *stage, GpuContext *context, GpuContext *scratch, const World *world)
{
    size_t count = world->object_count;
    BoxEntry *fixed = GPU_NEW(scratch, BoxEntry, count);
    SurfaceIndex index = {GPU_NEW(scratch, uint32_t, 2 * count + 1), 2 * count + 1};
    if (scratch->failed || context->failed)
        return;
    for (uint32_t i = 0; i < count; i++) {
        const Object *object = &world->objects[i];
        if (!is_movable(object))
            fixed[stage->fixed_count++] =
                (BoxEntry){item_bounds(&stage->meshes[object->mesh], &stage->materials[object->material],
                                       &object->anchor_from_mesh),
                           i};
    }

    stage->surfaces = GPU_NEW(context, Surface, count);
    stage->items = GPU_NEW(context, Item, count);
    stage->transforms = GPU_NEW(context, Affine, count);
    stage->movables = GPU_NEW(context, Movable, count - stage->fixed_count);
    if (context->failed)
        return;

    if (stage->fixed_count)
        add_fixed(stage, context, scratch, index, world, fixed);
    for (uint32_t i = 0; i < count && !scratch->failed; i++) {
        if (!is_movable(&world->objects[i]))
            continue;
        stage->movables[stage->item_count - stage->fixed_count] = (Movable){world->objects[i], i};
        add_item(stage, index, &world->objects[i]);
    }
}
