/* Reading the keys that hold no other keys. */
#pragma once

#include "bench/scene/keys.h"

/* Whether the form is for this kind of JSON value: number, text, list and so on. */
bool key_takes_kind(const Key *key, const cJSON *json);

/* The JSON must be of the key's kind. */
bool key_read_value(const KeyReader *reader, const Key *key, const cJSON *json, void *field);

/* Says what all the key's forms allow and what was found. Returns false. */
bool key_refuse(const Key *key, const cJSON *json, Error *error);
