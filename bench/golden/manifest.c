#include "bench/golden/manifest.h"

#include "bench/base/build_id.h"
#include "bench/base/folder.h"
#include "bench/base/text.h"
#include "bench/scene/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MANIFEST_VERSION = 1, MANIFEST_LIMIT_BYTES = 16 << 20 };

typedef struct {
    char text[17];
} HashText;

static HashText hash_text(uint64_t hash)
{
    HashText hex;
    snprintf(hex.text, sizeof hex.text, "%016" PRIx64, hash);
    return hex;
}

static cJSON *images_of(const cJSON *manifest)
{
    return cJSON_GetObjectItemCaseSensitive(manifest, "images");
}

static const char *text_of(const cJSON *entry, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, key));
    return text ? text : "";
}

/* nullptr if there is none. A scene's name is that of its file, and so may not be UTF-8, which keys are. */
static cJSON *entry_of(const cJSON *manifest, const GoldenOutcome *outcome)
{
    Arena arena = {};
    cJSON *entry = cJSON_GetObjectItemCaseSensitive(images_of(manifest), text_utf8(&arena, outcome->name));
    arena_free(&arena);
    return entry;
}

const char *manifest_path(Arena *arena, const char *set_folder)
{
    return folder_join(arena, set_folder, "manifest.json");
}

static cJSON *parse(const char *path, Bytes text, Error *error)
{
    static const char way_out[] = "mend it, or delete it and run `golden update`";
    cJSON *manifest = json_parse(text, path, error);
    if (!manifest) {
        Error cause = *error;
        error_write(error, ERROR_INPUT, "%s; %s", cause.message, way_out);
        return nullptr;
    }
    double version = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(manifest, "version"));
    if (version == MANIFEST_VERSION && cJSON_IsObject(images_of(manifest)))
        return manifest;
    cJSON_Delete(manifest);
    if (version > MANIFEST_VERSION)
        error_write(error, ERROR_INPUT, "%s: a newer passbench wrote it; use that one", path);
    else
        error_write(error, ERROR_INPUT, "%s: not a valid manifest; %s", path, way_out);
    return nullptr;
}

cJSON *manifest_read(const char *set_folder, Error *error)
{
    Arena arena = {};
    const char *path = manifest_path(&arena, set_folder);
    Bytes text = {.data = arena_format(&arena, "{\"version\": %d, \"images\": {}}", MANIFEST_VERSION)};
    text.size = strlen(text.data);
    bool ok = access(path, F_OK) != 0 || file_read(&arena, path, MANIFEST_LIMIT_BYTES, &text, error);
    cJSON *manifest = ok ? parse(path, text, error) : nullptr;
    arena_free(&arena);
    return manifest;
}

Provenance manifest_look_up(const cJSON *manifest, const GoldenOutcome *outcome, const DeviceInfo *device)
{
    const cJSON *entry = entry_of(manifest, outcome);
    Provenance made = {.known = entry != nullptr,
                       .same_scene = strcmp(text_of(entry, "scene_hash"), hash_text(outcome->scene_hash).text) == 0,
                       .device = text_of(entry, "device"),
                       .driver_version = text_of(entry, "driver_version")};
    made.same_driver =
        strcmp(made.device, device->name) == 0 && strcmp(made.driver_version, device->driver_version) == 0;
    return made;
}

void manifest_record(cJSON *manifest, const GoldenOutcome *outcome, const DeviceInfo *device)
{
    manifest_forget(manifest, outcome);
    Arena arena = {};
    cJSON *entry = cJSON_AddObjectToObject(images_of(manifest), text_utf8(&arena, outcome->name));
    arena_free(&arena);
    cJSON_AddStringToObject(entry, "device", device->name);
    cJSON_AddStringToObject(entry, "driver_version", device->driver_version);
    cJSON_AddStringToObject(entry, "passbench", build_id);
    cJSON_AddStringToObject(entry, "scene_hash", hash_text(outcome->scene_hash).text);
}

void manifest_forget(cJSON *manifest, const GoldenOutcome *outcome)
{
    cJSON_Delete(cJSON_DetachItemViaPointer(images_of(manifest), entry_of(manifest, outcome)));
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Bytes manifest_text(Arena *arena, const cJSON *manifest)
{
    const char **lines = ARENA_NEW(arena, const char *, (size_t)cJSON_GetArraySize(images_of(manifest)));
    size_t count = 0;
    size_t size = 0;
    for (const cJSON *entry = images_of(manifest)->child; entry; entry = entry->next) {
        cJSON key = {.type = cJSON_String, .valuestring = entry->string};
        lines[count] =
            arena_format(arena, ",\n    %s: %s", json_print(arena, &key, false), json_print(arena, entry, false));
        size += strlen(lines[count++]);
    }
    qsort(lines, count, sizeof *lines, compare_lines);

    char *body = arena_allocate(arena, size + 1, 1);
    char *end = body;
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, lines[i] + (i == 0)); /* the first needs no comma */
    char *text = arena_format(arena, "{\n  \"version\": %d,\n  \"images\": {%s\n  }\n}\n", MANIFEST_VERSION, body);
    return (Bytes){text, strlen(text)};
}
