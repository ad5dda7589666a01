#include "bench/scene/key_values.h"

#include "bench/base/color.h"
#include "bench/base/suggest.h"
#include "bench/scene/json.h"
#include "bench/scene/paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BOOLEAN = cJSON_True | cJSON_False };

static const struct {
    int json_kinds;
    const char *noun;
} types[KEY_TYPE_COUNT] = {
    [KEY_BOOL] = {BOOLEAN, "true or false"},
    [KEY_FLOAT] = {cJSON_Number, "a number"},
    [KEY_DOUBLE] = {cJSON_Number, "a number"},
    [KEY_INTEGER] = {cJSON_Number, "a whole number"},
    [KEY_FLOATS] = {cJSON_Array, "numbers"},
    [KEY_FLOATS_SAME] = {cJSON_Number, "a number"},
    [KEY_RANGE] = {cJSON_Array, "[least, most], two numbers"},
    [KEY_INTEGERS] = {cJSON_Array, "whole numbers"},
    [KEY_UNIT] = {cJSON_Array, "numbers"},
    [KEY_EULER] = {cJSON_Object, "an object with yaw, pitch and roll"},
    [KEY_COLOR] = {cJSON_String, "a colour as \"#rrggbb\" or \"#rrggbbaa\""},
    [KEY_CHOICE] = {cJSON_String, "one of"},
    [KEY_TEXT] = {cJSON_String, "a name in quotes"},
    [KEY_PATH] = {cJSON_String, "a path in quotes"},
    [KEY_NOTE] = {cJSON_String, "text in quotes"},
    [KEY_OBJECT] = {cJSON_Object, "an object"},
    [KEY_FEATURE] = {cJSON_Object | BOOLEAN, "an object, true or false"},
    [KEY_LIST] = {cJSON_Array, "a list"},
    [KEY_MAP] = {cJSON_Object, "an object"},
    [KEY_SETTINGS] = {cJSON_Object, "an object"},
};

bool key_takes_kind(const Key *key, const cJSON *json)
{
    return types[key->type].json_kinds & json->type;
}

static void print_form(FILE *stream, const Key *key)
{
    if (key->least != 0 && key->most == key->least) {
        fprintf(stream, "%.15g", key->least);
        return;
    }
    int kinds = types[key->type].json_kinds;
    if (kinds == cJSON_Array && key->length)
        fprintf(stream, "a list of %u ", key->length);
    fputs(key->power_of_two ? "a power of two" : types[key->type].noun, stream);
    for (size_t i = 0; key->type == KEY_CHOICE && key->names[i]; i++)
        fprintf(stream, "%s \"%s\"", i ? "," : "", key->names[i]);
    if (key->most > key->least && key->type != KEY_UNIT && key->type != KEY_LIST)
        fprintf(stream, " from %.15g to %.15g%s", key->least, key->most, key->not_zero ? " other than 0" : "");
}

static bool refuse_forms(const Key *key, const Key *others, const cJSON *json, Error *error)
{
    char forms[512] = "";
    FILE *stream = fmemopen(forms, sizeof forms - 1, "w");
    if (stream) {
        print_form(stream, key);
        for (const Key *other = others; other; other = other->otherwise) {
            fputs(", or ", stream);
            print_form(stream, other);
        }
        fclose(stream);
    }
    return error_set(error, ERROR_INPUT, "must be %s; found %s", forms, json_summary(json).text);
}

bool key_refuse(const Key *key, const cJSON *json, Error *error)
{
    return refuse_forms(key, key->otherwise, json, error);
}

static bool number_allowed(const Key *key, const cJSON *json)
{
    double number = json->valuedouble;
    if (!cJSON_IsNumber(json) || !(number >= key->least && number <= key->most))
        return false;
    if ((key->type == KEY_INTEGER || key->type == KEY_INTEGERS) && number != floor(number))
        return false;
    if (key->power_of_two && ((uint32_t)number & ((uint32_t)number - 1)))
        return false;
    return !key->not_zero || (float)number != 0;
}

static bool scale_to_unit(double *numbers, uint32_t count, Error *error)
{
    double square = 0;
    for (uint32_t i = 0; i < count; i++)
        square += numbers[i] * numbers[i];
    if (square < 1e-20)
        return error_set(error, ERROR_INPUT, "%s",
                         count == 4 ? "a zero quaternion is no rotation; [0, 0, 0, 1] leaves things unturned"
                                    : "a direction cannot be zero");
    for (uint32_t i = 0; i < count; i++)
        numbers[i] /= sqrt(square);
    return true;
}

static bool read_numbers(const Key *key, const cJSON *json, void *field, Error *error)
{
    bool listed = cJSON_IsArray(json);
    uint32_t count = key->type == KEY_RANGE ? 2 : key->length ? key->length : 1;
    if (listed && cJSON_GetArraySize(json) != (int)count)
        return key_refuse(key, json, error);

    double numbers[4] = {};
    const cJSON *item = listed ? json->child : json;
    for (uint32_t i = 0; i < count; i++, item = listed ? item->next : item) {
        if (!number_allowed(key, item))
            return refuse_forms(key, nullptr, item, error);
        numbers[i] = item->valuedouble;
    }
    if (key->type == KEY_RANGE && numbers[0] > numbers[1])
        return error_set(error, ERROR_INPUT, "the lesser number must come first: [%g, %g]", numbers[1], numbers[0]);
    if (key->type == KEY_UNIT && !scale_to_unit(numbers, count, error))
        return false;

    for (uint32_t i = 0; i < count; i++) {
        if (key->type == KEY_INTEGER || key->type == KEY_INTEGERS)
            ((uint32_t *)field)[i] = (uint32_t)numbers[i];
        else if (key->type == KEY_DOUBLE)
            ((double *)field)[i] = numbers[i];
        else
            ((float *)field)[i] = (float)numbers[i];
    }
    return true;
}

static bool read_color(const Key *key, const cJSON *json, float *channels, Error *error)
{
    const char *text = json->valuestring;
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[1 + digits])
        return key_refuse(key, json, error);

    unsigned long bits = strtoul(text + 1, nullptr, 16);
    bits = digits == 6 ? bits << 8 | 0xff : bits;
    for (uint32_t i = 0; i < key->length; i++) {
        float value = (float)(bits >> (24 - 8 * i) & 0xff) / 255;
        channels[i] = i < 3 ? linear_from_encoded(value) : value;
    }
    return true;
}

static bool read_choice(const Key *key, const cJSON *json, void *field, Error *error)
{
    uint32_t index = 0;
    for (; key->names[index]; index++) {
        if (strcmp(key->names[index], json->valuestring) == 0) {
            memcpy(field, &index, sizeof index);
            return true;
        }
    }
    return error_set(error, ERROR_INPUT, "%s is not allowed; %s", json_summary(json).text,
                     suggest(json->valuestring, key->names, index).text);
}

bool key_read_value(const KeyReader *reader, const Key *key, const cJSON *json, void *field)
{
    switch (key->type) {
    case KEY_BOOL:
        *(bool *)field = cJSON_IsTrue(json);
        return true;
    case KEY_COLOR:
        return read_color(key, json, field, reader->error);
    case KEY_CHOICE:
        return read_choice(key, json, field, reader->error);
    case KEY_TEXT:
    case KEY_PATH:
        *(const char **)field = key->type == KEY_PATH ? path_from(reader->arena, reader->folder, json->valuestring)
                                                      : arena_format(reader->arena, "%s", json->valuestring);
        return json->valuestring[0] || key_refuse(key, json, reader->error);
    case KEY_NOTE:
        return true;
    case KEY_SETTINGS:
        *(const cJSON **)field = json;
        return true;
    default:
        return read_numbers(key, json, field, reader->error);
    }
}
