#include "bench/cli/run_request.h"

#include "bench/base/text.h"
#include "bench/cli/scene_options.h"
#include "bench/trace/summary.h"

#include <string.h>

const Option run_options[] = {
    {.name = "telescope",
     .value = "A,B",
     .help = "measure these techniques, beside off; a name twice is an A/A control"},
    {.name = "viewmodel",
     .value = "A,B",
     .help = "the same for the viewmodel; with neither, every technique is measured"},
    {.name = "seconds", .value = "N", .help = "the most time to spend measuring (default 30)"},
    {.name = "precision",
     .value = "PERCENT",
     .help = "stop once every frame ratio is known this well (default 0.5; 0 never)"},
    {.name = "sweep", .value = "KEY=V,V", .help = "measure at each value of a scene key, sharing the seconds"},
    {.name = "seed", .value = "N", .help = "choose other poses and orders (default 1)"},
    {.name = "timing-only", .help = "leave out pictures, quality and goldens"},
    {.name = "out", .value = "DIR", .help = "write here, over earlier results (default: a new folder in results/)"},
    {0},
};

/* Splits at commas, but not at those within a JSON list, object or string. Trims spaces. */
static const char **split_list(Arena *arena, const char *text, size_t *count)
{
    const char **items = nullptr;
    int depth = 0;
    bool quoted = false;
    *count = 0;
    for (const char *start = text, *at = text;; at++) {
        if (!*at || (*at == ',' && depth <= 0 && !quoted)) {
            start += strspn(start, " ");
            const char *end = at;
            while (end > start && end[-1] == ' ')
                end--;
            ARENA_APPEND(arena, items, *count, arena_format(arena, "%.*s", (int)(end - start), start));
            if (!*at)
                return items;
            start = at + 1;
        } else if (quoted && *at == '\\' && at[1]) {
            at++;
        } else if (*at == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        }
    }
}

static bool read_settings(const Arguments *arguments, MeasureSettings *settings, Error *error)
{
    double seconds = 30;
    double precision_percent = 0.5;
    double seed = 1;
    if (!argument_number(arguments, "seconds", 0.01, 86400, &seconds, error) ||
        !argument_number(arguments, "precision", 0, 100, &precision_percent, error) ||
        !argument_number(arguments, "seed", 0, UINT32_MAX, &seed, error))
        return false;
    *settings = (MeasureSettings){seconds, precision_percent / 100, (uint64_t)seed,
                                  argument_text(arguments, "timing-only") != nullptr};
    return seed == floor(seed) || error_set(error, ERROR_INPUT, "--seed: %g is not a whole number", seed);
}

static bool read_sweep(const Arguments *arguments, RunRequest *request, Error *error)
{
    const char *text = argument_text(arguments, "sweep");
    request->scene_count = 1;
    if (!text)
        return true;
    const char *equals = strchr(text, '=');
    if (!equals || equals == text)
        return error_set(error, ERROR_INPUT, "--sweep: \"%s\" is not KEY=VALUE,VALUE, such as msaa=1,4", text);

    request->sweep_key = arena_format(arguments->arena, "%.*s", (int)(equals - text), text);
    const char **values = split_list(arguments->arena, equals + 1, &request->scene_count);
    if (request->scene_count > SWEEP_LIMIT)
        return error_set(error, ERROR_INPUT, "--sweep: %zu values, over the limit of %d", request->scene_count,
                         SWEEP_LIMIT);
    for (size_t i = 0; i < request->scene_count; i++) {
        request->sweep_values[i] = values[i];
        if (!*values[i])
            return error_set(error, ERROR_INPUT, "--sweep: \"%s\" has an empty value", text);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(values[earlier], values[i]) == 0)
                return error_set(error, ERROR_INPUT, "--sweep: %s is given twice", values[i]);
    }
    return true;
}

static bool sets_key(const char *setting, const char *key)
{
    size_t length = strlen(key);
    return setting && strncmp(setting, key, length) == 0 && strchr("=.", setting[length]);
}

/* --headset and --trace outrank the scene's keys, and would make every value of their sweep the same. */
static bool settle_overrides(const Arguments *arguments, const char *headset, RunRequest *request, Error *error)
{
    SceneOverrides *overrides = &request->overrides;
    const char *sweep = argument_text(arguments, "sweep");
    if ((overrides->headset && sets_key(sweep, "headset")) || (overrides->trace_path && sets_key(sweep, "trace")))
        return error_set(error, ERROR_INPUT, "--sweep %s conflicts with the option of the same name; give only one",
                         request->sweep_key);

    bool chosen = overrides->headset || sets_key(sweep, "headset");
    for (size_t i = 0; i < overrides->setting_count; i++)
        chosen |= sets_key(overrides->settings[i], "headset");
    if (!chosen)
        overrides->headset = headset;
    return true;
}

static bool load_scene(const Arguments *arguments, RunRequest *request, size_t index, Error *error)
{
    SceneOverrides overrides = request->overrides;
    if (request->sweep_key) {
        const char **settings = ARENA_NEW(arguments->arena, const char *, overrides.setting_count + 1);
        for (size_t i = 0; i < overrides.setting_count; i++)
            settings[i] = overrides.settings[i];
        settings[overrides.setting_count++] =
            arena_format(arguments->arena, "%s=%s", request->sweep_key, request->sweep_values[index]);
        overrides.settings = settings;
    }
    return scene_load(arguments->arena, arguments->operands[0], &overrides, &request->scenes[index], error);
}

static bool read_feature(const Arguments *arguments, Feature feature, RunRequest *request, Error *error)
{
    const char *list = argument_text(arguments, feature_name(feature));
    if (!list)
        return true;
    size_t count;
    const char **names = split_list(arguments->arena, list, &count);
    uint8_t *techniques = ARENA_NEW(arguments->arena, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        if (!technique_named(&request->scenes[0], feature, names[i], &techniques[i], error))
            return false;
    return cases_add(arguments->arena, &request->cases, feature, techniques, count, error);
}

static bool check_features(const RunRequest *request, Error *error)
{
    for (size_t i = 1; i < request->scene_count; i++)
        for (const Case *item = request->cases.items; item < request->cases.items + request->cases.count; item++)
            if (item->technique != TECHNIQUE_OFF && !world_has_feature(&request->scenes[i].world, item->feature))
                return error_set(error, ERROR_INPUT, "--sweep: with %s=%s the scene has no %s to measure",
                                 request->sweep_key, request->sweep_values[i], feature_name(item->feature));
    return true;
}

bool run_request_from(const Arguments *arguments, const char *headset, RunRequest *request, Error *error)
{
    *request = (RunRequest){};
    bool ok = read_settings(arguments, &request->settings, error) && read_sweep(arguments, request, error) &&
              scene_overrides_from(arguments, &request->overrides, error) &&
              settle_overrides(arguments, headset, request, error);
    for (size_t i = 0; ok && i < request->scene_count; i++)
        ok = load_scene(arguments, request, i, error);
    for (Feature feature = 0; ok && feature < FEATURE_COUNT; feature++)
        ok = read_feature(arguments, feature, request, error);
    if (ok && !request->cases.count)
        ok = cases_add_all(arguments->arena, &request->cases, &request->scenes[0].world, error);
    return ok && check_features(request, error);
}

static bool noted_earlier(const RunRequest *request, const Scene *scene, const char *note)
{
    for (const Scene *earlier = request->scenes; earlier < scene; earlier++)
        for (size_t i = 0; i < earlier->note_count; i++)
            if (strcmp(earlier->notes[i], note) == 0)
                return true;
    return false;
}

void run_request_print_notes(const RunRequest *request)
{
    for (const Scene *scene = request->scenes; scene < request->scenes + request->scene_count; scene++) {
        for (size_t i = 0; i < scene->note_count; i++)
            if (!noted_earlier(request, scene, scene->notes[i]))
                text_print(stderr, "passbench: %s\n", scene->notes[i]);
        if (scene == request->scenes || scene->trace.hash != scene[-1].trace.hash)
            trace_print_notes(stderr, scene->trace_path, &scene->trace);
    }
}
