#include "bench/golden/plan.h"

#include "bench/base/folder.h"
#include "bench/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct {
    const char *name, *path;
    const char *set_folder;
} PlannedScene;

typedef struct {
    Arena *arena;
    const GoldenRequest *request;
    const char *driver;
    Plan *plan;
    PlannedScene *scenes;
    size_t scene_count;
} Planner;

const char *plan_default_folder(Arena *arena, const Scene *scene)
{
    const char *beside = arena_format(arena, "%s%s", path_folder(arena, scene->path), scene->shipped ? "/.." : "");
    return folder_join(arena, folder_shortest_name(arena, beside), "golden");
}

static bool same_overrides(const SceneOverrides *a, const SceneOverrides *b)
{
    bool same = a->scale == b->scale && a->setting_count == b->setting_count;
    for (size_t i = 0; same && i < a->setting_count; i++)
        same = strcmp(a->settings[i], b->settings[i]) == 0;
    return same;
}

/* The command line has the last word, and the two scales multiply. */
static SceneOverrides overrides_for(Arena *arena, const Shot *shot, SceneOverrides given)
{
    const char **settings = nullptr;
    size_t count = 0;
    for (size_t i = 0; i < shot->overrides.setting_count; i++)
        ARENA_APPEND(arena, settings, count, arena_format(arena, "%s", shot->overrides.settings[i]));
    for (size_t i = 0; i < given.setting_count; i++)
        ARENA_APPEND(arena, settings, count, given.settings[i]);
    double scale = (given.scale > 0 ? given.scale : 1) * (shot->overrides.scale > 0 ? shot->overrides.scale : 1);
    return (SceneOverrides){given.trace_path, given.headset, scale, settings, count};
}

static void add_picture(Planner *planner, const World *world, const Shot *shot, Techniques techniques)
{
    Arena *arena = planner->arena;
    const PlannedScene *scene = &planner->scenes[planner->scene_count - 1];
    const char *name = arena_format(arena, "%s/%s", scene->name, shot->name);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (world_has_feature(world, feature))
            name = arena_format(arena, "%s.%s-%s", name, feature_name(feature),
                                technique_info(feature, techniques.of[feature])->name);

    GoldenOutcome outcome = {.scene = scene->name,
                             .shot = arena_format(arena, "%s", shot->name),
                             .name = name,
                             .path = arena_format(arena, "%s/%s.png", scene->set_folder, name),
                             .set_folder = scene->set_folder};
    Picture picture = {shot->time_s, {shot->tolerance.error, shot->tolerance.pixels}, techniques, outcome};
    ARENA_APPEND(arena, planner->plan->pictures, planner->plan->picture_count, picture);
}

/* The defaults, then each other technique with the other feature at its default. */
static void add_shot(Planner *planner, const World *world, const Shot *shot)
{
    Techniques defaults = techniques_default(world);
    add_picture(planner, world, shot, defaults);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        for (uint32_t technique = 0; world_has_feature(world, feature) && technique < technique_count(feature);
             technique++) {
            Techniques techniques = defaults;
            techniques.of[feature] = (uint8_t)technique;
            if (technique != defaults.of[feature])
                add_picture(planner, world, shot, techniques);
        }
    }
}

/* Adds the shot and the later ones that have its overrides. */
static bool add_sitting(Planner *planner, const Scene *scene, size_t first_shot, Error *error)
{
    Plan *plan = planner->plan;
    const Shot *first = &scene->shots[first_shot];
    Sitting sitting = {.scene_path = planner->scenes[planner->scene_count - 1].path,
                       .overrides = overrides_for(planner->arena, first, planner->request->overrides),
                       .first_picture = plan->picture_count};

    /* A shot's keys may add or remove a feature. */
    Arena scratch = {};
    Scene changed = *scene;
    bool ok = !first->overrides.setting_count ||
              scene_load(&scratch, scene->path, &sitting.overrides, &changed, error) ||
              error_prefix(error, "shot \"%s\": ", first->name);
    for (size_t i = first_shot; ok && i < scene->shot_count; i++)
        if (same_overrides(&first->overrides, &scene->shots[i].overrides))
            add_shot(planner, &changed.world, &scene->shots[i]);
    arena_free(&scratch);

    sitting.picture_count = plan->picture_count - sitting.first_picture;
    ARENA_APPEND(planner->arena, plan->sittings, plan->sitting_count, sitting);
    return ok;
}

static bool add_scene(Planner *planner, const Scene *scene, Error *error)
{
    Arena *arena = planner->arena;
    const char *folder = planner->request->folder ? planner->request->folder : plan_default_folder(arena, scene);
    PlannedScene planned = {arena_format(arena, "%s", scene->name), arena_format(arena, "%s", scene->path),
                            folder_join(arena, folder, planner->driver)};
    for (size_t i = 0; i < planner->scene_count; i++)
        if (strcmp(planner->scenes[i].name, planned.name) == 0)
            return error_set(error, ERROR_INPUT,
                             "%s and %s are both named \"%s\"; name each scene once, and check namesakes apart",
                             planner->scenes[i].path, planned.path, planned.name);
    ARENA_APPEND(arena, planner->scenes, planner->scene_count, planned);
    for (size_t i = 0; planner->request->progress && i < scene->note_count; i++)
        text_print(planner->request->progress, "passbench: %s\n", scene->notes[i]);

    for (size_t i = 0; i < scene->shot_count; i++) {
        size_t first = 0;
        while (!same_overrides(&scene->shots[first].overrides, &scene->shots[i].overrides))
            first++;
        if (first == i && !add_sitting(planner, scene, i, error))
            return false;
    }
    return true;
}

static bool is_planned(const Plan *plan, const char *path)
{
    for (size_t i = 0; i < plan->picture_count; i++)
        if (strcmp(plan->pictures[i].outcome.path, path) == 0)
            return true;
    return false;
}

static void add_orphans(Planner *planner, const char *set_folder, const char *scene_name, bool scene_exists)
{
    Arena *arena = planner->arena;
    const char *folder = folder_join(arena, set_folder, scene_name);
    for (const char **file = folder_list(arena, folder, ".png"); *file; file++) {
        GoldenOutcome orphan = {
            .scene = scene_name,
            .name = arena_format(arena, "%s/%.*s", scene_name, (int)(strlen(*file) - strlen(".png")), *file),
            .path = folder_join(arena, folder, *file),
            .set_folder = scene_exists ? set_folder : nullptr,
            .status = GOLDEN_ORPHANED,
            .message = scene_exists ? "no shot draws this golden; `golden update` removes it"
                                    : arena_format(arena, "no shipped scene has this name; remove %s", folder)};
        if (!is_planned(planner->plan, orphan.path))
            ARENA_APPEND(arena, planner->plan->orphans, planner->plan->orphan_count, orphan);
    }
}

static void find_orphans(Planner *planner)
{
    for (size_t i = 0; i < planner->scene_count; i++)
        add_orphans(planner, planner->scenes[i].set_folder, planner->scenes[i].name, true);
    if (planner->request->scene_count || !planner->scene_count)
        return;

    const char *set_folder = planner->scenes[0].set_folder;
    for (const char **name = folder_list(planner->arena, set_folder, ""); *name; name++) {
        size_t i = 0;
        while (i < planner->scene_count && strcmp(planner->scenes[i].name, *name) != 0)
            i++;
        if (i == planner->scene_count)
            add_orphans(planner, set_folder, *name, false);
    }
}

/* A shard is a run of pictures, so that it builds the pipelines of as few scenes as may be. */
static void keep_shard(Plan *plan, uint32_t shard, uint32_t shard_count)
{
    size_t first = plan->picture_count * (shard - 1) / shard_count;
    size_t end = plan->picture_count * shard / shard_count;
    size_t kept = 0;
    for (size_t i = 0; i < plan->sitting_count; i++) {
        Sitting sitting = plan->sittings[i];
        size_t sitting_end = MIN(sitting.first_picture + sitting.picture_count, end);
        sitting.first_picture = MAX(sitting.first_picture, first);
        if (sitting.first_picture < sitting_end) {
            sitting.picture_count = sitting_end - sitting.first_picture;
            plan->sittings[kept++] = sitting;
        }
    }
    plan->sitting_count = kept;
}

bool plan_create(Arena *arena, const GoldenRequest *request, const char *driver, Plan *plan, Error *error)
{
    *plan = (Plan){};
    if (!folder_name_is_plain(driver))
        return error_set(error, ERROR_DEVICE, "the driver's name \"%s\" cannot name a folder of goldens", driver);

    Planner planner = {.arena = arena, .request = request, .driver = driver, .plan = plan};
    size_t count = request->scene_count;
    const char *const *names = count ? request->scenes : scene_shipped_names(arena, &count);
    for (size_t i = 0; i < count; i++) {
        /* `init` puts it beside the scene, where *.json matches it. */
        if (count > 1 && strcmp(basename(names[i]), SCENE_SCHEMA_NAME) == 0)
            continue;
        Arena scratch = {};
        Scene scene;
        bool ok =
            scene_load(&scratch, names[i], &request->overrides, &scene, error) && add_scene(&planner, &scene, error);
        arena_free(&scratch);
        if (!ok)
            return false;
    }

    if (request->shard <= 1)
        find_orphans(&planner);
    if (request->shard_count)
        keep_shard(plan, request->shard, request->shard_count);
    return true;
}
