/* JSON text to a cJSON tree and back, within limits and with errors that name the line and column. */
#pragma once

#include "bench/base/files.h"

#include <cjson/cJSON.h>
#include <stdint.h>

/* `path` is for messages. The caller deletes the tree. */
cJSON *json_parse(Bytes text, const char *path, Error *error);
cJSON *json_read(const char *path, Error *error);

/* The text as JSON or, if it is not that, as a string: so `4` is a number and `quest2` needs no quotes. */
cJSON *json_or_word(const char *text);

char *json_print(Arena *arena, const cJSON *json, bool indented);

typedef struct {
    char text[96];
} JsonSummary;

/* A value as a message shows it. */
JsonSummary json_summary(const cJSON *json);

/* Of the values, whatever the order of keys. Notes for people and editors do not count. */
uint64_t json_hash(const cJSON *json, uint64_t seed);
