/* manifest.json in a driver's folder: what made each golden there. */
#pragma once

#include "bench/golden/golden.h"

/* The texts live as long as the manifest. */
typedef struct {
    bool known;
    bool same_driver, same_scene;
    const char *device, *driver_version;
} Provenance;

const char *manifest_path(Arena *arena, const char *set_folder);

/* An empty one if there is no file. Free it with cJSON_Delete. */
cJSON *manifest_read(const char *set_folder, Error *error);

Provenance manifest_look_up(const cJSON *manifest, const GoldenOutcome *outcome, const DeviceInfo *device);
void manifest_record(cJSON *manifest, const GoldenOutcome *outcome, const DeviceInfo *device);
void manifest_forget(cJSON *manifest, const GoldenOutcome *outcome);

/* Sorted, with a line for each golden, so that two branches' changes merge. */
Bytes manifest_text(Arena *arena, const cJSON *manifest);
