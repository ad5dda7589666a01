/* Adding measured values to JSON objects. What is not known becomes null. */
#pragma once

#include "bench/base/arena.h"
#include "bench/stats/interval.h"

#include <cJSON.h>

/* To six digits: the rest would be noise. */
cJSON *json_number(double value);

void json_add_number(cJSON *object, const char *key, double value);
void json_add_count(cJSON *object, const char *key, double value);
void json_add_text(cJSON *object, const char *key, const char *text);
void json_add_texts(cJSON *object, const char *key, const char *const *texts, size_t count);
void json_add_interval(cJSON *object, const char *key, Interval interval);
cJSON *json_append_object(cJSON *array);

/* Prints the tree, as UTF-8 whatever its texts hold, and deletes it. */
const char *json_finish(Arena *arena, cJSON *json, bool indented);
