#include "bench/scene/plan.h"

#include "bench/base/folder.h"
#include "bench/base/suggest.h"
#include "bench/scene/library.h"
#include "bench/scene/limits.h"
#include "bench/scene/paths.h"
#include "bench/scene/shapes.h"

#include <string.h>

typedef struct {
    Plan plan;
    bool started, finished;
} GroupPlan;

typedef struct {
    Model model;
    double triangle_count;
} KnownModel;

typedef struct {
    Assets *assets;
    Library library;
    GroupPlan *groups; /* one for each of the library's */
    uint32_t open_groups;
    Lookup model_lookup;
    KnownModel *models;
    size_t model_count;
    Error *error;
} Planner;

/* An object that is being planned. */
typedef struct {
    Plan *plan;
    const ObjectKeys *keys;
    const char *folder; /* of its file */
} Site;

static bool fail_at(const Site *site, const char *key, Error *error)
{
    return error_prefix(error, "%s[%td]%s: ", site->plan->place, site->keys - site->plan->list, key);
}

static bool add_material(Assets *assets, const MaterialKeys *keys, uint32_t *index, Error *error)
{
    Material material = keys->material;
    if (!keys->has_alpha_mode)
        material.alpha_mode = material.color.w < 1 ? ALPHA_BLEND : ALPHA_OPAQUE;
    if (!keys->has_emissive && keys->texture_paths[TEXTURE_EMISSIVE])
        material.emissive = vec3_of(1, 1, 1);
    material.emissive = glms_vec3_scale(material.emissive, keys->emissive_strength);
    if (!keys->has_waves)
        material.wave_height_m = 0;
    for (int slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        const char *path = keys->texture_paths[slot];
        Texture texture = {
            .wrap_u = keys->wrap, .wrap_v = keys->wrap, .nearest = keys->nearest, .srgb = slot_is_srgb(slot)};
        material.textures[slot] = NO_TEXTURE;
        if (path && !assets_add_texture_file(assets, path, texture, &material.textures[slot], error))
            return false;
    }
    *index = assets_add_material(assets, &material);
    return true;
}

static bool plan_material(Planner *planner, const ObjectKeys *keys, uint32_t *material)
{
    if (!keys->material_name)
        return add_material(planner->assets, &keys->material, material, planner->error);
    const Shelf *shelf = &planner->library.materials;
    uint32_t index;
    return shelf_find(shelf, keys->material_name, &index, planner->error) &&
           add_material(planner->assets, shelf->definitions[index].keys, material, planner->error);
}

static bool load_mesh(Assets *assets, const Site *site, Model *model, Error *error)
{
    const ObjectKeys *keys = site->keys;
    if (strpbrk(keys->mesh, "./"))
        return model_load(assets, path_from(assets->scratch, site->folder, keys->mesh), !keys->has_material, model,
                          error);

    *model = (Model){ARENA_NEW(assets->scratch, ModelPiece, 1), 1};
    *model->pieces = (ModelPiece){TRANSFORM_IDENTITY, .material = NO_MATERIAL};
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
        if (strcmp(keys->mesh, shape_names[shape]) == 0)
            return shape_add(assets, shape, keys->segments, &model->pieces->mesh, error);
    }
    return error_set(error, ERROR_INPUT, "no such mesh \"%.80s\"; %s", keys->mesh,
                     suggest(keys->mesh, shape_names, SHAPE_COUNT).text);
}

static const KnownModel *plan_mesh(Planner *planner, const Site *site)
{
    const ObjectKeys *keys = site->keys;
    const Hash identity[] = {hash_text(site->folder), hash_text(keys->mesh), {keys->segments, keys->has_material}};
    Hash hash = hash_bytes(identity, sizeof identity);
    uint32_t index = (uint32_t)planner->model_count;
    if (!lookup_find(&planner->model_lookup, hash, &index)) {
        KnownModel known = {};
        if (!load_mesh(planner->assets, site, &known.model, planner->error))
            return nullptr;
        for (size_t i = 0; i < known.model.piece_count; i++)
            known.triangle_count += planner->assets->world->meshes[known.model.pieces[i].mesh].index_count / 3.0;
        lookup_add(&planner->model_lookup, hash, index);
        ARENA_APPEND(planner->assets->scratch, planner->models, planner->model_count, known);
    }
    return &planner->models[index];
}

static bool plan_list(Planner *planner, const char *path, const char *key, const ObjectList *list, Plan *plan);

static bool find_group(Planner *planner, const char *name, uint32_t *index)
{
    if (!shelf_find(&planner->library.groups, name, index, planner->error))
        return false;
    const GroupPlan *group = &planner->groups[*index];
    if (group->started && !group->finished)
        return error_set(planner->error, ERROR_INPUT, "the group \"%.80s\" holds itself", name);
    if (planner->open_groups + group->plan.depth >= GROUP_DEPTH_LIMIT)
        return error_set(planner->error, ERROR_INPUT, "groups nest deeper than the limit of %d", GROUP_DEPTH_LIMIT);
    return true;
}

static const Plan *plan_group(Planner *planner, const Site *site)
{
    uint32_t index;
    if (!find_group(planner, site->keys->group, &index)) {
        fail_at(site, ".group", planner->error);
        return nullptr;
    }
    GroupPlan *group = &planner->groups[index];
    if (!group->started) {
        const Definition *definition = &planner->library.groups.definitions[index];
        const char *key = arena_format(planner->assets->scratch, "groups.%.80s", site->keys->group);
        group->started = true;
        planner->open_groups++;
        group->finished = plan_list(planner, definition->path, key, definition->keys, &group->plan);
        planner->open_groups--;
    }
    if (site->plan->depth <= group->plan.depth)
        site->plan->depth = group->plan.depth + 1;
    return group->finished ? &group->plan : nullptr;
}

static bool check_limits(double object_count, double triangle_count, Error *error)
{
    if (object_count > OBJECT_LIMIT)
        return error_set(error, ERROR_INPUT, "%.0f objects are more than the limit of %d", object_count, OBJECT_LIMIT);
    if (triangle_count > PLACED_TRIANGLE_LIMIT)
        return error_set(error, ERROR_INPUT, "%.0f placed triangles are more than the limit of %d", triangle_count,
                         PLACED_TRIANGLE_LIMIT);
    return true;
}

static bool add_entry(const Site *site, PlanEntry entry, double object_count, double triangle_count, Error *error)
{
    const ObjectKeys *keys = site->keys;
    Plan *plan = site->plan;
    double copies = (double)(keys->has_scatter ? keys->scatter.count : 1) * (keys->has_repeat ? keys->repeat.count : 1);
    if (copies * object_count > 0)
        plan->entries[plan->entry_count++] = entry;
    plan->object_count += copies * object_count;
    plan->triangle_count += copies * triangle_count;
    return check_limits(plan->object_count, plan->triangle_count, error) || fail_at(site, "", error);
}

static bool plan_object(Planner *planner, const Site *site)
{
    Error *error = planner->error;
    PlanEntry entry = {.keys = site->keys, .material = NO_MATERIAL};
    if (site->keys->has_material && !plan_material(planner, site->keys, &entry.material))
        return fail_at(site, ".material", error);
    if (site->keys->group) {
        entry.group = plan_group(planner, site);
        return entry.group && add_entry(site, entry, entry.group->object_count, entry.group->triangle_count, error);
    }
    const KnownModel *known = plan_mesh(planner, site);
    if (!known)
        return fail_at(site, ".mesh", error);
    entry.model = known->model;
    return add_entry(site, entry, (double)known->model.piece_count, known->triangle_count, error);
}

static bool plan_list(Planner *planner, const char *path, const char *key, const ObjectList *list, Plan *plan)
{
    Arena *scratch = planner->assets->scratch;
    *plan = (Plan){.place = arena_format(scratch, "%s: %s", path, key),
                   .list = list->items,
                   .entries = ARENA_NEW(scratch, PlanEntry, list->count)};
    Site site = {.plan = plan, .folder = path_folder(scratch, path)};
    for (size_t i = 0; i < list->count; i++) {
        site.keys = &list->items[i];
        if (!plan_object(planner, &site))
            return false;
    }
    return true;
}

static bool check_not_first_person(const SceneKeys *keys, Error *error)
{
    for (size_t i = 0; i < keys->objects.count; i++) {
        if (keys->objects.items[i].has_first_person && keys->objects.items[i].first_person)
            return error_set(error, ERROR_INPUT,
                             "%s: objects[%zu].first_person: a first-person object belongs in viewmodel.objects",
                             keys->scene.path, i);
    }
    return true;
}

bool plan_scene(Assets *assets, const SceneKeys *keys, Plan *world_plan, Plan *viewmodel_plan, Error *error)
{
    const char *path = keys->scene.path;
    Planner planner = {.assets = assets, .model_lookup.arena = assets->scratch, .error = error};
    if (!check_not_first_person(keys, error) || !library_load(assets->scratch, keys, &planner.library, error))
        return false;
    assets->files_hash ^= planner.library.hash;
    planner.groups = ARENA_NEW(assets->scratch, GroupPlan, planner.library.groups.count);
    if (!plan_list(&planner, path, "objects", &keys->objects, world_plan) ||
        !plan_list(&planner, path, "viewmodel.objects", &keys->viewmodel_objects, viewmodel_plan))
        return false;
    return check_limits(world_plan->object_count + viewmodel_plan->object_count,
                        world_plan->triangle_count + viewmodel_plan->triangle_count, error) ||
           error_prefix(error, "%s: ", path);
}
