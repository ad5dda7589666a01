#include "bench/report/saved.h"

#include "bench/base/folder.h"
#include "bench/report/results_json.h"
#include "bench/scene/json.h"

#include <string.h>
#include <sys/stat.h>

/* An hour a frame: beyond any real time, and small enough that sums of squares stay finite. */
static const double LONGEST_MS = 3.6e6;

typedef struct {
    Arena *arena;
    SavedRun *run;
    Error *error;
} Reader;

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : nullptr;
}

/* NaN for anything but a number. */
static double number_at(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(member(object, key));
}

static const char *text_at(const Reader *reader, const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(member(object, key));
    return text ? arena_format(reader->arena, "%s", text) : nullptr;
}

static bool expected(const Reader *reader, const char *place, const char *key, const char *what)
{
    return error_set(reader->error, ERROR_INPUT, "%s%s: expected %s, as `passbench run` writes", place, key, what);
}

static bool read_details(const Reader *reader, const cJSON *json, const char *section)
{
    const cJSON *object = member(json, section);
    if (!cJSON_IsObject(object) || cJSON_GetArraySize(object) > SAVED_DETAIL_LIMIT)
        return expected(reader, "", section, "an object with a few dozen keys");
    for (const cJSON *item = object->child; item; item = item->next) {
        SavedDetail detail = {arena_format(reader->arena, "%s.%s", section, item->string),
                              cJSON_IsString(item) ? arena_format(reader->arena, "%s", item->valuestring)
                                                   : json_print(reader->arena, item, false)};
        ARENA_APPEND(reader->arena, reader->run->details, reader->run->detail_count, detail);
    }
    return true;
}

static TelescopeUse use_named(const char *name)
{
    TelescopeUse use = 0;
    while (use < TELESCOPE_USE_COUNT && !(name && strcmp(name, telescope_use_name(use)) == 0))
        use++;
    return use;
}

static bool read_poses(const Reader *reader, const cJSON *measuring, const char *place, Sampling *poses)
{
    const cJSON *states = member(measuring, "pose_states");
    if (!cJSON_IsArray(states) || !states->child)
        return expected(reader, place, "measuring.pose_states", "a list of the telescope's states");
    uint8_t *strata = ARENA_NEW(reader->arena, uint8_t, (size_t)cJSON_GetArraySize(states));
    poses->strata = strata;
    for (const cJSON *state = states->child; state; state = state->next) {
        TelescopeUse use = use_named(cJSON_GetStringValue(state));
        if (use == TELESCOPE_USE_COUNT)
            return expected(reader, place, "measuring.pose_states", "a list of the telescope's states");
        strata[poses->count++] = (uint8_t)use;
        poses->shares[use] = number_at(member(measuring, "state_shares"), telescope_use_name(use));
        if (!(poses->shares[use] > 0 && poses->shares[use] <= 1))
            return expected(reader, place, "measuring.state_shares",
                            "a share up to 1 for each state that was measured");
    }
    return true;
}

static bool read_pose_times(const Reader *reader, const cJSON *times, SavedCase *item)
{
    if (!cJSON_IsArray(times) || (size_t)cJSON_GetArraySize(times) != item->poses.count)
        return false;
    double *ms = ARENA_NEW(reader->arena, double, item->poses.count);
    item->pose_gpu_ms = ms;
    for (const cJSON *time = times->child; time; time = time->next, ms++) {
        *ms = cJSON_GetNumberValue(time);
        if (!(*ms > 0 && *ms < LONGEST_MS))
            return false;
    }
    return true;
}

/* `item` comes holding the case before, whose measurement and perhaps whose control it shares. */
static bool read_case(const Reader *reader, const cJSON *json, const char *place, SavedCase *item)
{
    const char *previous_feature = item->feature;
    const cJSON *added = member(json, "added_gpu_ms");
    item->feature = text_at(reader, json, "feature");
    item->technique = text_at(reader, json, "technique");
    item->is_control = cJSON_IsTrue(member(json, "control"));
    item->median_gpu_ms = number_at(member(json, "gpu_ms"), "median");
    item->added_gpu_ms = (Interval){number_at(added, "estimate"), number_at(added, "low"), number_at(added, "high")};
    item->flip_mean = number_at(member(json, "flip"), "mean");
    if (!item->feature || !item->technique)
        return expected(reader, place, item->feature ? "technique" : "feature", "a name");
    if (!isfinite(item->median_gpu_ms))
        return expected(reader, place, "gpu_ms.median", "a number");
    if (!read_pose_times(reader, member(json, "pose_gpu_ms"), item))
        return expected(reader, place, "pose_gpu_ms", "a time above zero for each pose");
    if (item->is_control)
        item->control_gpu_ms = item->pose_gpu_ms;
    else if (!previous_feature || strcmp(previous_feature, item->feature) != 0)
        return expected(reader, place, "control", "true in the first case of a feature");
    return true;
}

static bool read_measurement(const Reader *reader, const cJSON *json, const char *place, const char *setting)
{
    const cJSON *cases = member(json, "cases");
    const cJSON *measuring = member(json, "measuring");
    SavedRun *run = reader->run;
    if (!cJSON_IsArray(cases) || !cases->child)
        return expected(reader, place, "cases", "a list of cases");
    if (run->case_count + (size_t)cJSON_GetArraySize(cases) > SAVED_CASE_LIMIT)
        return error_set(reader->error, ERROR_INPUT, "%scases: more than the limit of %d", place, SAVED_CASE_LIMIT);

    SavedCase item = {.setting = setting, .wander = number_at(measuring, "wander")};
    if (cJSON_IsTrue(member(measuring, "drifted")))
        item.drift = fmax(fabs(number_at(member(measuring, "drift"), "estimate")), 0);
    if (!read_poses(reader, measuring, place, &item.poses))
        return false;
    size_t index = 0;
    for (const cJSON *each = cases->child; each; each = each->next) {
        if (!read_case(reader, each, arena_format(reader->arena, "%scases[%zu].", place, index++), &item))
            return false;
        ARENA_APPEND(reader->arena, run->cases, run->case_count, item);
    }
    return true;
}

static bool read_sweep(const Reader *reader, const cJSON *sweep)
{
    const char *key = text_at(reader, sweep, "key");
    const cJSON *points = member(sweep, "points");
    if (!key || !cJSON_IsArray(points) || !points->child)
        return expected(reader, "", "sweep", "a key and a list of points");
    size_t index = 0;
    for (const cJSON *point = points->child; point; point = point->next) {
        const char *place = arena_format(reader->arena, "sweep.points[%zu].", index++);
        const char *value = text_at(reader, point, "value");
        if (!value)
            return expected(reader, place, "value", "text");
        if (!read_measurement(reader, point, place, arena_format(reader->arena, "%.200s=%.200s", key, value)))
            return false;
    }
    return true;
}

static bool read_run(const Reader *reader, const cJSON *json)
{
    SavedRun *run = reader->run;
    double version = number_at(json, "version");
    if (version > RESULTS_VERSION)
        return error_set(reader->error, ERROR_INPUT, "version: %g is from a newer passbench; this one reads %d",
                         version, RESULTS_VERSION);
    if (version != RESULTS_VERSION)
        return expected(reader, "", "version", "1");
    run->build = text_at(reader, json, "build");
    if (!run->build)
        return expected(reader, "", "build", "text");
    run->partial = cJSON_IsTrue(member(json, "partial"));
    run->software = cJSON_IsTrue(member(member(json, "device"), "software"));
    run->throttled = cJSON_IsTrue(member(member(json, "device"), "throttled"));
    const cJSON *sweep = member(json, "sweep");
    return read_details(reader, json, "device") && read_details(reader, json, "settings") &&
           (sweep ? read_sweep(reader, sweep) : read_measurement(reader, json, "", ""));
}

bool saved_parse(Arena *arena, const char *name, Bytes text, SavedRun *run, Error *error)
{
    *run = (SavedRun){};
    cJSON *json = json_parse(text, name, error);
    if (!json)
        return false;
    bool ok = read_run(&(Reader){arena, run, error}, json) || error_prefix(error, "%s: ", name);
    cJSON_Delete(json);
    return ok;
}

bool saved_read(Arena *arena, const char *path, SavedRun *run, Error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        path = folder_join(arena, path, "results.json");
    Bytes text;
    return file_read(arena, path, SAVED_FILE_LIMIT_BYTES, &text, error) && saved_parse(arena, path, text, run, error);
}

const char *saved_detail(const SavedRun *run, const char *key)
{
    for (size_t i = 0; i < run->detail_count; i++)
        if (strcmp(run->details[i].key, key) == 0)
            return run->details[i].value;
    return nullptr;
}

const SavedCase *saved_counterpart(const SavedRun *run, const SavedCase *other)
{
    for (size_t i = 0; i < run->case_count; i++) {
        const SavedCase *item = &run->cases[i];
        if (strcmp(item->technique, other->technique) == 0 && strcmp(item->feature, other->feature) == 0 &&
            strcmp(item->setting, other->setting) == 0)
            return item;
    }
    return nullptr;
}

const char *saved_case_title(Arena *arena, const SavedCase *item)
{
    return arena_format(arena, "%s %s%s%s", item->feature, item->technique, *item->setting ? " with " : "",
                        item->setting);
}
