/* KEY=VALUE settings, from --set, --sweep and shots, applied to a scene's JSON before it is read. */
#pragma once

#include "bench/scene/keys.h"

/* Checks the path and the value against the tables under `root`, whose item_size is that of the struct it fills. */
bool setting_check(const Key *root, const char *text, Error *error);

/* Makes the objects that are missing on the way. A value of null removes the key. */
bool setting_apply(const Key *root, cJSON *document, const char *text, Error *error);

/* A shot's `set` as settings. Where it and the document both have an object, only the keys that it names change. */
const char **settings_from_json(Arena *arena, const cJSON *document, const cJSON *set, size_t *count);
