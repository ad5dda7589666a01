#include "bench/cli/scene_options.h"

#include "bench/base/suggest.h"
#include "bench/base/text.h"
#include "bench/trace/summary.h"

#include <string.h>

const Option scene_options[] = {
    {"trace", "FILE", "replay this trace in place of the scene's", false},
    {"headset", "NAME", "quest2, quest-pro, quest3 or flat, in place of the scene's", false},
    {"scale", "X", "multiply the eye size by this", false},
    {"set", "KEY=VALUE", "change any scene key, such as telescope.magnification=8; may be repeated", true},
    {0},
};

const Option technique_options[] = {
    {"telescope", "NAME", "the telescope's technique; see passbench techniques", false},
    {"viewmodel", "NAME", "the viewmodel's technique", false},
    {0},
};

bool scene_overrides_from(const Arguments *arguments, SceneOverrides *overrides, Error *error)
{
    *overrides = (SceneOverrides){.trace_path = argument_text(arguments, "trace"),
                                  .headset = argument_text(arguments, "headset")};
    overrides->settings = argument_list(arguments, "set", &overrides->setting_count);
    return argument_number(arguments, "scale", 0.01, 4, &overrides->scale, error);
}

bool scene_from(const Arguments *arguments, Scene *scene, Error *error)
{
    SceneOverrides overrides;
    if (!scene_overrides_from(arguments, &overrides, error) ||
        !scene_load(arguments->arena, arguments->operands[0], &overrides, scene, error))
        return false;
    for (size_t i = 0; i < scene->note_count; i++)
        text_print(stderr, "passbench: %s\n", scene->notes[i]);
    trace_print_notes(stderr, scene->trace_path, &scene->trace);
    return true;
}

bool technique_named(const Scene *scene, Feature feature, const char *name, uint8_t *technique, Error *error)
{
    const char *names[TECHNIQUE_LIMIT];
    for (uint32_t i = 0; i < technique_count(feature); i++) {
        names[i] = technique_info(feature, i)->name;
        if (strcmp(names[i], name) != 0)
            continue;
        *technique = (uint8_t)i;
        return i == TECHNIQUE_OFF || world_has_feature(&scene->world, feature) ||
               error_set(error, ERROR_INPUT, "--%s %s: %s has no \"%s\"", feature_name(feature), name, scene->path,
                         feature_name(feature));
    }
    return error_set(error, ERROR_INPUT, "--%s: no such technique \"%s\"; %s", feature_name(feature), name,
                     suggest(name, names, technique_count(feature)).text);
}

bool techniques_from(const Arguments *arguments, const Scene *scene, Techniques *techniques, Error *error)
{
    *techniques = techniques_default(&scene->world);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const char *name = argument_text(arguments, feature_name(feature));
        if (name && !technique_named(scene, feature, name, &techniques->of[feature], error))
            return false;
    }
    return true;
}
