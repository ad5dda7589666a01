/* Objects, grouped into surfaces and sorted into the tree. */
#include "passes/world/stage.h"

enum { LEAF_ITEMS = 8 };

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
    return (object->first_person ? ITEM_VIEWMODEL : ITEM_WORLD) | (object->in_lens ? ITEM_IN_LENS : 0) |
           (casts_shadow ? ITEM_CASTS_SHADOW : 0);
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
    Box bounds = box_transformed(mesh->bounds, transform);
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
    stage->tree = GPU_NEW(context, BoxNode, box_tree_node_limit(stage->fixed_count, LEAF_ITEMS));
    stage->movables = GPU_NEW(context, Movable, count - stage->fixed_count);
    if (context->failed)
        return;

    if (stage->fixed_count)
        box_tree_build(fixed, stage->fixed_count, LEAF_ITEMS, stage->tree);
    for (uint32_t i = 0; i < stage->fixed_count; i++)
        add_item(stage, index, &world->objects[fixed[i].id]);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_movable(&world->objects[i]))
            continue;
        stage->movables[stage->item_count - stage->fixed_count] = (Movable){world->objects[i], i};
        add_item(stage, index, &world->objects[i]);
    }
}
