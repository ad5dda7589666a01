#include "bench/scene/scene.h"

#include "bench/base/folder.h"
#include "bench/scene/headsets.h"
#include "bench/scene/json.h"
#include "bench/scene/limits.h"
#include "bench/scene/plan.h"
#include "bench/scene/settings.h"
#include "bench/scene/shipped.h"

#include <string.h>

/* Comes before the keys are read, since a newer file will have keys that this program does not know. */
static bool check_version(const cJSON *json, Error *error)
{
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(json, "version");
    if (cJSON_IsNumber(version) && version->valuedouble > SCENE_VERSION)
        return error_set(error, ERROR_INPUT,
                         "version: %s is newer than this passbench, which reads version %d; update passbench",
                         json_summary(version).text, SCENE_VERSION);
    return cJSON_IsObject(json) || error_set(error, ERROR_INPUT, "a scene must be an object, such as {\"version\": 1}");
}

/* nullptr if the scene spells its headset out. */
static const char *headset_name_in(const cJSON *json)
{
    const cJSON *headset = cJSON_GetObjectItemCaseSensitive(json, "headset");
    return headset ? cJSON_GetStringValue(headset) : DEFAULT_HEADSET;
}

static void spell_out_headset(cJSON *json)
{
    const char *name = headset_name_in(json);
    cJSON *numbers = name ? headset_json(name) : nullptr;
    if (numbers) {
        cJSON_DeleteItemFromObjectCaseSensitive(json, "headset");
        cJSON_AddItemToObject(json, "headset", numbers);
    }
}

static bool apply_overrides(Arena *scratch, cJSON *json, const SceneOverrides *overrides, Error *error)
{
    if (overrides->headset &&
        !setting_apply(&scene_key, json, arena_format(scratch, "headset=%s", overrides->headset), error))
        return false;
    for (size_t i = 0; i < overrides->setting_count; i++) {
        if (strncmp(overrides->settings[i], "headset.", strlen("headset.")) == 0)
            spell_out_headset(json);
        if (!setting_apply(&scene_key, json, overrides->settings[i], error))
            return false;
    }
    return true;
}

static bool finish_display(SceneKeys *keys, double scale, Error *error)
{
    const HeadsetKeys *headset = &keys->headset;
    const FieldOfView *fov = &headset->fov_deg;
    Scene *scene = &keys->scene;
    scene->headset = (Headset){
        headset->size[0], headset->size[1],
        headset->views,   {tangent_of(fov->left), tangent_of(fov->right), tangent_of(fov->up), tangent_of(fov->down)},
        headset->ipd_m,   headset->hz};
    scene->scale = scale > 0 ? scale : 1;
    double width = fmax(1, round(headset->size[0] * scene->scale));
    double height = fmax(1, round(headset->size[1] * scene->scale));
    if (width > EYE_SIDE_LIMIT || height > EYE_SIDE_LIMIT)
        return error_set(error, ERROR_INPUT, "at a scale of %g an eye is %.0fx%.0f pixels, past the limit of %d a side",
                         scene->scale, width, height, EYE_SIDE_LIMIT);
    scene->display = (Display){(uint32_t)width, (uint32_t)height, headset->views, scene->display.msaa};
    return true;
}

/* The defaults that depend on other keys. */
static bool finish_world(SceneKeys *keys, Error *error)
{
    World *world = &keys->scene.world;
    world->sun.color = glms_vec3_scale(world->sun.color, keys->has_sun ? keys->sun_intensity : 0);
    world->ambient.above = glms_vec3_scale(world->ambient.above, keys->ambient_intensity);
    world->ambient.below = glms_vec3_scale(world->ambient.below, keys->ambient_intensity);
    if (!keys->has_fog)
        world->fog.density = 0;
    if (!keys->has_fog_color)
        world->fog.color = world->sky.enabled ? world->sky.horizon : world->background;
    world->telescope.collapsible = !keys->scene.rig.mount.mounted;
    if (keys->scene.rig.mount.mounted && !keys->has_tracking)
        world->telescope.tracking = 1;
    return world->far_m > world->near_m ||
           error_set(error, ERROR_INPUT, "far: must be beyond near, which is %g; found %g", world->near_m,
                     world->far_m);
}

static bool check_shot_name(const Shot *shots, size_t index, Error *error)
{
    const char *name = shots[index].name;
    bool safe = name[0] != '.' && strlen(name) <= NAME_BYTE_LIMIT;
    for (const char *byte = name; *byte; byte++)
        safe &= (unsigned char)*byte >= ' ' && *byte != '/' && *byte != '\\';
    if (!safe)
        return error_set(
            error, ERROR_INPUT,
            "it names files, so it must have at most %d bytes, no slash or control character, and no dot at the start",
            NAME_BYTE_LIMIT);
    for (size_t i = 0; i < index; i++) {
        if (strcmp(shots[i].name, name) == 0)
            return error_set(error, ERROR_INPUT, "shots[%zu] is also named \"%s\"", i, name);
    }
    return true;
}

static bool finish_shots(Arena *arena, SceneKeys *keys, const cJSON *json, Error *error)
{
    Scene *scene = &keys->scene;
    scene->shots = ARENA_NEW(arena, Shot, keys->shot_count);
    scene->shot_count = keys->shot_count;
    for (size_t i = 0; i < keys->shot_count; i++) {
        scene->shots[i] = keys->shots[i].shot;
        if (!check_shot_name(scene->shots, i, error))
            return error_prefix(error, "shots[%zu].name: ", i);
        SceneOverrides *overrides = &scene->shots[i].overrides;
        if (keys->shots[i].set)
            overrides->settings = settings_from_json(arena, json, keys->shots[i].set, &overrides->setting_count);
        for (size_t j = 0; j < overrides->setting_count; j++) {
            if (!setting_check(&scene_key, overrides->settings[j], error))
                return error_prefix(error, "shots[%zu].set: ", i);
        }
    }
    return true;
}

static bool read_keys(Arena *arena, cJSON *json, const SceneOverrides *overrides, SceneKeys *keys, Error *error)
{
    Scene *scene = &keys->scene;
    if (!check_version(json, error) || !apply_overrides(arena, json, overrides, error))
        return false;
    const char *headset_name = headset_name_in(json);
    scene->headset_name = arena_format(arena, "%s", headset_name ? headset_name : "custom");
    spell_out_headset(json);
    KeyReader reader = {arena, path_folder(arena, scene->path), error};
    if (!keys_read(&reader, &scene_key, json, keys) || !finish_display(keys, overrides->scale, error) ||
        !finish_world(keys, error) || !finish_shots(arena, keys, json, error))
        return false;
    /* Shots change nothing that is measured. */
    cJSON_DeleteItemFromObjectCaseSensitive(json, "shots");
    scene->hash = json_hash(json, 0);
    return true;
}

static bool read_trace(Arena *arena, const char *given_path, Scene *scene, Error *error)
{
    if (given_path)
        scene->trace_path = arena_format(arena, "%s", given_path);
    if (scene->trace_path && !trace_read(arena, scene->trace_path, &scene->trace, error))
        return given_path ? false : error_prefix(error, "%s: trace: ", scene->path);
    return rig_keys_finish(scene, error) || error_prefix(error, "%s: ", scene->path);
}

static bool build_world(Arena *arena, SceneKeys *keys, Error *error)
{
    Arena scratch = {};
    Assets assets = assets_start(arena, &scratch, &keys->scene.world);
    Plan world_plan, viewmodel_plan;
    bool ok = plan_scene(&assets, keys, &world_plan, &viewmodel_plan, error) &&
              plan_place(&assets, &world_plan, &viewmodel_plan, error);
    ok = ok && (assets_decode_images(&assets, error) || error_prefix(error, "%s: ", keys->scene.path));
    keys->scene.notes = assets.notes;
    keys->scene.note_count = assets.note_count;
    keys->scene.hash ^= assets.files_hash;
    arena_free(&scratch);
    return ok;
}

static SceneKeys preset_keys(void)
{
    return (SceneKeys){.scene = {.rig = RIG_INFO_DEFAULT, .staging.script = SCRIPT_DEFAULT}};
}

bool scene_load(Arena *arena, const char *name, const SceneOverrides *overrides, Scene *scene, Error *error)
{
    static const SceneOverrides none;
    overrides = overrides ? overrides : &none;
    const char *path = scene_find(arena, name, error);
    cJSON *json = path ? json_read(path, error) : nullptr;
    if (!json)
        return false;

    SceneKeys keys = preset_keys();
    keys.scene.name = scene_name_of(arena, path);
    keys.scene.path = path;
    keys.scene.shipped = scene_is_shipped(arena, path);
    bool ok = read_keys(arena, json, overrides, &keys, error) || error_prefix(error, "%s: ", path);
    cJSON_Delete(json);
    ok = ok && read_trace(arena, overrides->trace_path, &keys.scene, error) && build_world(arena, &keys, error);
    *scene = keys.scene;
    return ok;
}

char *scene_schema(Arena *arena)
{
    SceneKeys presets = preset_keys();
    cJSON *schema = keys_schema(&scene_key, &presets);
    char *text = arena_format(arena, "%s\n", json_print(arena, schema, true));
    cJSON_Delete(schema);
    return text;
}
