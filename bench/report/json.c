#include "bench/report/json.h"

#include "bench/base/text.h"
#include "bench/scene/json.h"

#include <stdio.h>
#include <stdlib.h>

cJSON *json_number(double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", value);
    return isfinite(value) ? cJSON_CreateNumber(strtod(digits, nullptr)) : cJSON_CreateNull();
}

void json_add_number(cJSON *object, const char *key, double value)
{
    cJSON_AddItemToObject(object, key, json_number(value));
}

void json_add_count(cJSON *object, const char *key, double value)
{
    cJSON_AddItemToObject(object, key, isfinite(value) ? cJSON_CreateNumber(round(value)) : cJSON_CreateNull());
}

void json_add_text(cJSON *object, const char *key, const char *text)
{
    cJSON_AddItemToObject(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void json_add_texts(cJSON *object, const char *key, const char *const *texts, size_t count)
{
    cJSON *array = cJSON_AddArrayToObject(object, key);
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(array, cJSON_CreateString(texts[i]));
}

void json_add_interval(cJSON *object, const char *key, Interval interval)
{
    if (isnan(interval.estimate)) {
        cJSON_AddNullToObject(object, key);
        return;
    }
    cJSON *bounds = cJSON_AddObjectToObject(object, key);
    json_add_number(bounds, "estimate", interval.estimate);
    json_add_number(bounds, "low", interval.low);
    json_add_number(bounds, "high", interval.high);
}

cJSON *json_append_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

const char *json_finish(Arena *arena, cJSON *json, bool indented)
{
    const char *text = arena_format(arena, "%s\n", text_utf8(arena, json_print(arena, json, indented)));
    cJSON_Delete(json);
    return text;
}
