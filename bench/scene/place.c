/* Turns plans into objects: scatter, repeat and groups. */
#include "bench/base/random.h"
#include "bench/scene/limits.h"
#include "bench/scene/plan.h"

typedef struct {
    Assets *assets;
    uint32_t plain_material; /* NO_MATERIAL until an object needs it */
    Error *error;
} Placer;

/* What an object takes from the groups around it. */
typedef struct {
    Transform anchor_from_local;
    Object object; /* its material, anchor and flags */
} Context;

static bool place_plan(Placer *placer, const Plan *plan, const Context *outer);

static bool place_pieces(Placer *placer, const Plan *plan, const PlanEntry *entry, const Context *context)
{
    World *world = placer->assets->world;
    for (size_t i = 0; i < entry->model.piece_count; i++) {
        const ModelPiece *piece = &entry->model.pieces[i];
        Object object = context->object;
        object.mesh = piece->mesh;
        if (piece->material != NO_MATERIAL)
            object.material = piece->material;
        if (object.material == NO_MATERIAL) {
            if (placer->plain_material == NO_MATERIAL)
                placer->plain_material = assets_add_material(placer->assets, &MATERIAL_DEFAULT);
            object.material = placer->plain_material;
        }
        Transform anchor_from_mesh = transform_multiply(&context->anchor_from_local, &piece->model_from_mesh);
        if (!transform_to_affine(&anchor_from_mesh, &object.anchor_from_mesh))
            return error_set(placer->error, ERROR_INPUT,
                             "%s[%td]: it ends up scaled to nothing, or moved or enlarged past the limit of %d metres",
                             plan->place, entry->keys - plan->list, REACH_LIMIT_M);
        world->objects[world->object_count++] = object;
    }
    return true;
}

static double draw_between(Random *random, const float range[2])
{
    return range[0] + ((double)range[1] - range[0]) * random_unit(random);
}

/* Draws the same count of numbers whatever the keys, so that changing one key leaves the others' results alone. */
static Transform scatter_next(const Scatter *scatter, Random *random)
{
    /* Even in the square of the radius is even over the ring's area. */
    double inner = scatter->radius_m[0], outer = scatter->radius_m[1];
    double radius = sqrt(inner * inner + (outer * outer - inner * inner) * random_unit(random));
    Turn bearing = turn_of(draw_between(random, scatter->arc_deg));
    double height = draw_between(random, scatter->height_m);
    Turn yaw = turn_of(draw_between(random, scatter->yaw_deg));
    double scale = draw_between(random, scatter->scale);
    return (Transform){{{scale * yaw.cosine, 0, scale * yaw.sine, -radius * bearing.sine},
                        {0, scale, 0, height},
                        {-scale * yaw.sine, 0, scale * yaw.cosine, -radius * bearing.cosine}}};
}

static Object inherit(Object object, const PlanEntry *entry)
{
    const ObjectKeys *keys = entry->keys;
    if (entry->material != NO_MATERIAL)
        object.material = entry->material;
    if (keys->has_attach)
        object.anchor = keys->attach;
    object.first_person &= keys->first_person;
    object.in_lens &= keys->in_lens;
    object.casts_shadow &= keys->shadow;
    return object;
}

static void translate(Transform *transform, vec3s offset, double times)
{
    for (int axis = 0; axis < 3; axis++)
        transform->at[axis][3] += offset.raw[axis] * times;
}

/* The entry, or its row of repeats, at one place. */
static bool place_row(Placer *placer, const Plan *plan, const PlanEntry *entry, const Context *origin)
{
    const ObjectKeys *keys = entry->keys;
    Transform turned = transform_of(keys->rotation, keys->scale);
    Context context = *origin;
    for (uint32_t i = 0; i < (keys->has_repeat ? keys->repeat.count : 1); i++) {
        if (i > 0) {
            Transform step = transform_of(keys->repeat.rotation, vec3_of(1, 1, 1));
            turned = transform_multiply(&step, &turned);
        }
        Transform origin_from_local = turned;
        translate(&origin_from_local, keys->repeat.position, i);
        context.anchor_from_local = transform_multiply(&origin->anchor_from_local, &origin_from_local);
        if (!(entry->group ? place_plan(placer, entry->group, &context) : place_pieces(placer, plan, entry, &context)))
            return false;
    }
    return true;
}

static bool place_plan(Placer *placer, const Plan *plan, const Context *outer)
{
    for (const PlanEntry *entry = plan->entries; entry < plan->entries + plan->entry_count; entry++) {
        const ObjectKeys *keys = entry->keys;
        Random random = {keys->scatter.seed};
        Context origin = {.object = inherit(outer->object, entry)};
        for (uint32_t i = 0; i < (keys->has_scatter ? keys->scatter.count : 1); i++) {
            Transform outer_from_origin =
                keys->has_scatter ? scatter_next(&keys->scatter, &random) : TRANSFORM_IDENTITY;
            translate(&outer_from_origin, keys->position, 1);
            origin.anchor_from_local = transform_multiply(&outer->anchor_from_local, &outer_from_origin);
            if (!place_row(placer, plan, entry, &origin))
                return false;
        }
    }
    return true;
}

bool plan_place(Assets *assets, const Plan *world_plan, const Plan *viewmodel_plan, Error *error)
{
    assets->world->objects =
        ARENA_NEW(assets->arena, Object, (size_t)(world_plan->object_count + viewmodel_plan->object_count));
    Placer placer = {assets, NO_MATERIAL, error};
    Context in_world = {TRANSFORM_IDENTITY, {.material = NO_MATERIAL, .in_lens = true, .casts_shadow = true}};
    Context in_viewmodel = in_world;
    in_viewmodel.object.anchor = ANCHOR_HEAD;
    in_viewmodel.object.first_person = true;
    return place_plan(&placer, world_plan, &in_world) && place_plan(&placer, viewmodel_plan, &in_viewmodel);
}
