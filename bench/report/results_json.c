#include "bench/report/results_json.h"

#include "bench/base/build_id.h"
#include "bench/measure/software_driver.h"
#include "bench/report/json.h"

#include <inttypes.h>
#include <string.h>

/* '#' would start a fragment in a link to the file. */
static const char *gallery_path(Arena *arena, const Gallery *gallery, const char *name)
{
    char *path = arena_format(arena, "pictures/%s.%s.%s.png", feature_name(gallery->feature),
                              telescope_use_name(gallery->use), name);
    for (char *mark = strchr(path, '#'); mark; mark = strchr(mark, '#'))
        *mark = '_';
    return path;
}

const char *picture_path(Arena *arena, const Gallery *gallery, size_t picture)
{
    return gallery_path(arena, gallery, gallery->pictures[picture].name);
}

const char *difference_path(Arena *arena, const Gallery *gallery, const Difference *difference)
{
    return gallery_path(arena, gallery,
                        arena_format(arena, "diff.%s.%s", gallery->pictures[difference->a].name,
                                     gallery->pictures[difference->b].name));
}

static void add_device(cJSON *json, const DestinationInfo *place)
{
    json_add_text(json, "name", place->device.name);
    json_add_text(json, "driver", place->device.driver);
    json_add_text(json, "driver_version", place->device.driver_version);
    json_add_text(json, "api_version", place->device.api_version);
    cJSON_AddBoolToObject(json, "software", place->device.software);
    if (!place->serial && strcmp(place->device.driver, "lavapipe") == 0)
        json_add_text(json, "threads", lavapipe_threads());
    json_add_text(json, "serial", place->serial);
    cJSON_AddBoolToObject(json, "throttled", place->throttled);
    cJSON_AddBoolToObject(json, "in_xr_session", place->in_xr_session);
    json_add_text(json, "foveation", "off");
    for (size_t i = 0; i < place->fact_count; i++)
        if (!cJSON_HasObjectItem(json, place->facts[i].name))
            json_add_text(json, place->facts[i].name, place->facts[i].value);
}

static void add_settings(Arena *arena, cJSON *json, const RunRequest *request)
{
    const Scene *scene = &request->scenes[0];
    json_add_text(json, "scene", scene->name);
    json_add_text(json, "scene_path", scene->path);
    json_add_text(json, "scene_hash", arena_format(arena, "%016" PRIx64, scene->hash));
    json_add_text(json, "trace", scene->trace_path);
    json_add_text(json, "trace_hash",
                  scene->trace_path ? arena_format(arena, "%016" PRIx64, scene->trace.hash) : nullptr);
    json_add_text(json, "headset", scene->headset_name);
    json_add_number(json, "hz", scene->headset.hz);
    json_add_number(json, "scale", scene->scale);
    json_add_count(json, "width", scene->display.width);
    json_add_count(json, "height", scene->display.height);
    json_add_count(json, "views", scene->display.view_count);
    json_add_count(json, "msaa", scene->display.msaa);
    json_add_texts(json, "set", request->overrides.settings, request->overrides.setting_count);
    json_add_text(json, "sweep", request->sweep_key);
    json_add_number(json, "seconds", request->settings.seconds);
    json_add_number(json, "precision_percent", 100 * request->settings.precision);
    json_add_count(json, "seed", (double)request->settings.seed);
    cJSON_AddBoolToObject(json, "timing_only", request->settings.timing_only);
    json_add_count(json, "supersampling", reference_supersampling(scene->display));
    json_add_count(json, "reference_msaa", reference_msaa(scene->display));
}

static void add_percentiles(cJSON *json, const char *key, Percentiles percentiles)
{
    cJSON *object = cJSON_AddObjectToObject(json, key);
    json_add_number(object, "median", percentiles.median);
    json_add_number(object, "p95", percentiles.p95);
    json_add_number(object, "p99", percentiles.p99);
}

static void add_flip(cJSON *json, FlipScore flip)
{
    cJSON *object = isnan(flip.mean) ? cJSON_CreateNull() : cJSON_CreateObject();
    cJSON_AddItemToObject(json, "flip", object);
    if (cJSON_IsObject(object)) {
        json_add_number(object, "mean", flip.mean);
        json_add_number(object, "max", flip.max);
    }
}

static void add_cost(cJSON *json, const Cost *cost)
{
    json_add_interval(json, "added_gpu_ms", cost->added_gpu_ms);
    json_add_interval(json, "added_cpu_ms", cost->added_cpu_ms);
    json_add_interval(json, "steady_gpu_ms", cost->frame_gpu_ms);
}

static void add_counts(cJSON *json, const CaseResult *result)
{
    json_add_count(json, "draws", result->draws);
    json_add_count(json, "triangles", result->triangles);
    json_add_count(json, "pixels", result->pixels);
    json_add_number(json, "render_passes", result->render_passes);
    json_add_count(json, "attachment_bytes", result->attachment_bytes);
    json_add_count(json, "memory_bytes", result->memory_bytes);
    json_add_number(json, "over_budget", result->over_budget);
    cJSON *passes = result->pass_times_believed ? cJSON_CreateObject() : cJSON_CreateNull();
    cJSON_AddItemToObject(json, "pass_ms", passes);
    for (PassKind pass = 0; result->pass_times_believed && pass < PASS_COUNT; pass++)
        if (result->pass_ms[pass] > 0)
            json_add_number(passes, pass_name(pass), result->pass_ms[pass]);
}

static void add_case(cJSON *json, const Case *item, const Measurement *measurement, size_t index)
{
    const Analysis *analysis = &measurement->analysis;
    const CaseResult *result = &analysis->cases[index];
    json_add_text(json, "feature", feature_name(item->feature));
    json_add_text(json, "technique", item->name);
    cJSON_AddBoolToObject(json, "control", item->control == index);
    json_add_text(json, "summary", case_info(item)->summary);
    json_add_text(json, "omits", item->control == index ? nullptr : case_info(item)->omits);
    json_add_count(json, "frames", (double)measurement->recording.gpu.round_count);
    add_percentiles(json, "gpu_ms", result->gpu_ms);
    add_percentiles(json, "cpu_ms", result->cpu_ms);
    add_cost(json, &result->costs[WHOLE_TRACE]);
    add_counts(json, result);
    add_flip(json, result->flip);

    cJSON *states = cJSON_AddObjectToObject(json, "states");
    for (TelescopeUse use = 0; use < TELESCOPE_USE_COUNT; use++)
        if (analysis->pose_counts[use])
            add_cost(cJSON_AddObjectToObject(states, telescope_use_name(use)), &result->costs[use]);
    cJSON *times = cJSON_AddArrayToObject(json, "pose_gpu_ms");
    for (size_t pose = 0; pose < analysis->gpu.poses.count; pose++)
        cJSON_AddItemToArray(times, json_number(steady_times(&analysis->gpu, index)[pose]));
}

static void add_contrast(cJSON *json, const Contrast *contrast)
{
    json_add_interval(json, "frame_ratio", contrast->frame_ratio);
    json_add_interval(json, "added_ratio", contrast->added_ratio);
    json_add_interval(json, "inverse_added_ratio", contrast->inverse_added_ratio);
    json_add_text(json, "verdict", verdict_name(contrast->verdict));
    json_add_text(json, "cpu_verdict", verdict_name(contrast->cpu_verdict));
}

static void add_comparison(Arena *arena, cJSON *json, const CaseList *cases, const Analysis *analysis,
                           const Comparison *comparison)
{
    json_add_text(json, "feature", feature_name(cases->items[comparison->a].feature));
    json_add_text(json, "a", cases->items[comparison->a].name);
    json_add_text(json, "b", cases->items[comparison->b].name);
    add_contrast(json, &comparison->parts[WHOLE_TRACE]);
    json_add_text(json, "sentence", finding_verdict(arena, cases, analysis, comparison));
    cJSON *states = cJSON_AddObjectToObject(json, "states");
    for (TelescopeUse use = 0; use < TELESCOPE_USE_COUNT; use++)
        if (analysis->pose_counts[use])
            add_contrast(cJSON_AddObjectToObject(states, telescope_use_name(use)), &comparison->parts[use]);
}

static void add_poses(cJSON *json, const Series *series, size_t pose_count)
{
    cJSON *frames = cJSON_AddArrayToObject(json, "pose_frames");
    cJSON *uses = cJSON_AddArrayToObject(json, "pose_states");
    const Round *round = series->rounds;
    for (size_t pose = 0; pose < pose_count; pose++) {
        while (round->pose != pose)
            round++;
        cJSON_AddItemToArray(frames, cJSON_CreateNumber(round->frame));
        cJSON_AddItemToArray(uses, cJSON_CreateString(telescope_use_name(round->stratum)));
    }
}

static void add_measuring(Arena *arena, cJSON *json, const Measurement *measurement)
{
    const Series *series = &measurement->recording.gpu;
    const Noise *noise = &measurement->analysis.noise;
    json_add_text(json, "stopped", stop_reason_name(measurement->recording.stopped));
    json_add_text(json, "sentence", finding_stop(arena, measurement));
    json_add_number(json, "seconds", series->rounds[series->round_count - 1].finished_s);
    json_add_number(json, "budget_ms", frame_budget_ms(measurement->scene));
    json_add_interval(json, "drift", noise->drift);
    cJSON_AddBoolToObject(json, "drifted", noise->drifted);
    json_add_number(json, "wander", noise->wander);
    bool repeated = series->round_count > measurement->analysis.gpu.poses.count;
    cJSON_AddItemToObject(json, "outliers",
                          repeated ? cJSON_CreateNumber((double)noise->outliers) : cJSON_CreateNull());
    cJSON *shares = cJSON_AddObjectToObject(json, "state_shares");
    for (TelescopeUse use = 0; use < TELESCOPE_USE_COUNT; use++)
        json_add_number(shares, telescope_use_name(use), series->shares[use]);
    add_poses(json, series, measurement->analysis.gpu.poses.count);
}

static void add_measurement(Arena *arena, cJSON *json, const CaseList *cases, const Measurement *measurement)
{
    const Analysis *analysis = &measurement->analysis;
    cJSON *winners = cJSON_AddArrayToObject(json, "winners");
    cJSON *items = cJSON_AddArrayToObject(json, "cases");
    for (size_t i = 0; i < cases->count; i++) {
        add_case(json_append_object(items), &cases->items[i], measurement, i);
        if (!is_ranked(cases, i))
            continue;
        Ranking ranking = ranking_of(cases, analysis, i);
        cJSON *winner = json_append_object(winners);
        json_add_text(winner, "feature", feature_name(cases->items[i].feature));
        json_add_text(winner, "technique", ranking.rivals ? nullptr : cases->items[ranking.leader].name);
        json_add_text(winner, "sentence", finding_winner(arena, cases, analysis, i));
    }
    cJSON *comparisons = cJSON_AddArrayToObject(json, "comparisons");
    for (size_t i = 0; i < analysis->comparison_count; i++)
        add_comparison(arena, json_append_object(comparisons), cases, analysis, &analysis->comparisons[i]);
    add_measuring(arena, cJSON_AddObjectToObject(json, "measuring"), measurement);
}

static void add_sweep(Arena *arena, cJSON *json, const Run *run)
{
    json_add_text(json, "key", run->request->sweep_key);
    Sentences findings = findings_of_sweep(arena, run);
    json_add_texts(json, "sentences", findings.lines, findings.count);
    cJSON *points = cJSON_AddArrayToObject(json, "points");
    for (size_t i = 0; i < run->measurement_count; i++) {
        cJSON *point = json_append_object(points);
        json_add_text(point, "value", run->request->sweep_values[i]);
        add_measurement(arena, point, &run->request->cases, &run->measurements[i]);
    }
}

static void add_gallery(Arena *arena, cJSON *json, const Gallery *gallery)
{
    json_add_text(json, "feature", feature_name(gallery->feature));
    json_add_text(json, "state", telescope_use_name(gallery->use));
    json_add_number(json, "time_s", gallery->time_s);
    json_add_count(json, "feature_pixels", (double)gallery->feature_pixels);
    cJSON *region = cJSON_AddObjectToObject(json, "region");
    json_add_count(region, "left", gallery->region.left);
    json_add_count(region, "top", gallery->region.top);
    json_add_count(region, "width", gallery->region.width);
    json_add_count(region, "height", gallery->region.height);

    cJSON *images = cJSON_AddArrayToObject(json, "images");
    for (size_t i = 0; i < gallery->picture_count; i++) {
        cJSON *image = json_append_object(images);
        json_add_text(image, "technique", gallery->pictures[i].name);
        json_add_text(image, "path", picture_path(arena, gallery, i));
    }
    cJSON *diffs = cJSON_AddArrayToObject(json, "diffs");
    for (const Difference *each = gallery->differences; each < gallery->differences + gallery->difference_count;
         each++) {
        cJSON *diff = json_append_object(diffs);
        json_add_text(diff, "a", gallery->pictures[each->a].name);
        json_add_text(diff, "b", gallery->pictures[each->b].name);
        add_flip(diff, each->flip);
        json_add_text(diff, "path", difference_path(arena, gallery, each));
    }
}

cJSON *results_json(Arena *arena, const Results *results)
{
    const Run *run = results->run;
    cJSON *json = cJSON_CreateObject();
    json_add_count(json, "version", RESULTS_VERSION);
    json_add_text(json, "build", build_id);
    json_add_text(json, "started", results->started);
    cJSON_AddBoolToObject(json, "partial", run->partial);
    add_device(cJSON_AddObjectToObject(json, "device"), results->place);
    add_settings(arena, cJSON_AddObjectToObject(json, "settings"), run->request);
    Sentences notes = findings_to_note(arena, results);
    json_add_texts(json, "notes", notes.lines, notes.count);
    add_measurement(arena, json, &run->request->cases, &run->measurements[0]);
    if (run->request->sweep_key)
        add_sweep(arena, cJSON_AddObjectToObject(json, "sweep"), run);
    cJSON *pictures = cJSON_AddArrayToObject(json, "pictures");
    for (size_t i = 0; i < run->galleries.count; i++)
        add_gallery(arena, json_append_object(pictures), &run->galleries.items[i]);
    cJSON_AddItemToObject(json, "goldens", golden_results_json(&run->goldens));
    return json;
}
