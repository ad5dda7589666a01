/* The key tables as a JSON Schema, draft 7. */
#include "bench/scene/keys.h"

#include "bench/scene/json.h"

static cJSON *key_schema(const Key *key, const char *presets, cJSON *definitions);

static cJSON *typed(const char *type)
{
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "type", type);
    return schema;
}

static void add_names(cJSON *schema, const char *keyword, const char *first, const char *second)
{
    cJSON_AddItemToObject(schema, keyword, cJSON_CreateStringArray((const char *[]){first, second}, second ? 2 : 1));
}

static cJSON *requiring(const char *first, const char *second)
{
    cJSON *schema = cJSON_CreateObject();
    add_names(schema, "required", first, second);
    return schema;
}

static void append(cJSON *schema, const char *keyword, cJSON *item)
{
    cJSON *list = cJSON_GetObjectItem(schema, keyword);
    cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(schema, keyword), item);
}

static cJSON *number_schema(const Key *key)
{
    cJSON *schema = typed(key->type == KEY_INTEGER || key->type == KEY_INTEGERS ? "integer" : "number");
    if (key->power_of_two) {
        for (uint32_t power = (uint32_t)key->least; power <= key->most; power *= 2)
            append(schema, "enum", cJSON_CreateNumber(power));
        return schema;
    }
    cJSON_AddNumberToObject(schema, "minimum", key->least);
    cJSON_AddNumberToObject(schema, "maximum", key->most);
    if (key->not_zero)
        cJSON_AddNumberToObject(cJSON_AddObjectToObject(schema, "not"), "const", 0);
    return schema;
}

static cJSON *numbers_schema(const Key *key)
{
    int length = key->type == KEY_RANGE ? 2 : (int)key->length;
    cJSON *schema = typed("array");
    cJSON_AddItemToObject(schema, "items", number_schema(key));
    cJSON_AddNumberToObject(schema, "minItems", length);
    cJSON_AddNumberToObject(schema, "maxItems", length);
    if (key->type == KEY_UNIT)
        cJSON_AddItemToObject(cJSON_AddObjectToObject(schema, "not"), "const",
                              cJSON_CreateIntArray((int[4]){}, length));
    return schema;
}

static cJSON *text_schema(const Key *key)
{
    cJSON *schema = typed("string");
    if (key->type == KEY_COLOR)
        cJSON_AddStringToObject(schema, "pattern", "^#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})$");
    if (key->type == KEY_TEXT || key->type == KEY_PATH)
        cJSON_AddNumberToObject(schema, "minLength", 1);
    for (size_t i = 0; key->names && key->names[i]; i++)
        append(schema, key->type == KEY_CHOICE ? "enum" : "examples", cJSON_CreateString(key->names[i]));
    return schema;
}

static void add_presence_rules(cJSON *schema, const Key *key)
{
    if (!key->rival) {
        if (key->required)
            append(schema, "required", cJSON_CreateString(key->name));
        return;
    }
    cJSON *dependencies = cJSON_GetObjectItem(schema, "dependencies");
    dependencies = dependencies ? dependencies : cJSON_AddObjectToObject(schema, "dependencies");
    cJSON_AddItemToObject(cJSON_AddObjectToObject(dependencies, key->name), "not", requiring(key->rival, nullptr));
    if (key->required)
        append(schema, "anyOf", requiring(key->name, nullptr));
}

static cJSON *object_schema(const Key *key, const char *presets, cJSON *definitions)
{
    cJSON *schema = cJSON_CreateObject();
    if (key->type == KEY_FEATURE)
        add_names(schema, "type", "object", "boolean");
    else
        cJSON_AddStringToObject(schema, "type", "object");
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    cJSON_AddFalseToObject(schema, "additionalProperties");
    for (const Key *member = key->keys; member; member = key_next(member)) {
        cJSON_AddItemToObject(properties, member->name,
                              key_schema(member, presets ? presets + key->offset : nullptr, definitions));
        add_presence_rules(schema, member);
    }
    return schema;
}

static cJSON *items_schema(const Key *key, cJSON *definitions)
{
    bool is_list = key->type == KEY_LIST;
    cJSON *schema = typed(is_list ? "array" : "object");
    cJSON_AddItemToObject(schema, is_list ? "items" : "additionalProperties",
                          key_schema(key->item, nullptr, definitions));
    if (key->most > 0)
        cJSON_AddNumberToObject(schema, is_list ? "maxItems" : "maxProperties", key->most);
    return schema;
}

static cJSON *form_schema(const Key *key, const char *presets, cJSON *definitions)
{
    switch (key->type) {
    case KEY_BOOL:
        return typed("boolean");
    case KEY_FLOAT:
    case KEY_DOUBLE:
    case KEY_INTEGER:
    case KEY_FLOATS_SAME:
        return number_schema(key);
    case KEY_FLOATS:
    case KEY_RANGE:
    case KEY_INTEGERS:
    case KEY_UNIT:
        return numbers_schema(key);
    case KEY_EULER:
    case KEY_OBJECT:
    case KEY_FEATURE:
        return object_schema(key, presets, definitions);
    case KEY_LIST:
    case KEY_MAP:
        return items_schema(key, definitions);
    case KEY_SETTINGS:
        return typed("object");
    default:
        return text_schema(key);
    }
}

static cJSON *form_or_reference(const Key *key, const char *presets, cJSON *definitions)
{
    if (!key->definition)
        return form_schema(key, presets, definitions);
    if (!cJSON_HasObjectItem(definitions, key->definition))
        cJSON_AddItemToObject(definitions, key->definition, form_schema(key, nullptr, definitions));
    char pointer[64];
    snprintf(pointer, sizeof pointer, "#/definitions/%s", key->definition);
    cJSON *reference = cJSON_CreateObject();
    cJSON_AddStringToObject(reference, "$ref", pointer);
    return reference;
}

/* With the digits that a float holds, so that 0.1f reads 0.1. */
static cJSON *float_json(float value)
{
    char text[32];
    snprintf(text, sizeof text, "%.7g", value);
    return cJSON_Parse(text);
}

static cJSON *preset_json(const Key *key, const void *field)
{
    if (key->type == KEY_BOOL)
        return cJSON_CreateBool(*(const bool *)field);
    const float *numbers = field;
    if (key->type == KEY_FLOAT)
        return float_json(*numbers);
    cJSON *list = cJSON_CreateArray();
    for (uint32_t i = 0; i < key->length; i++)
        cJSON_AddItemToArray(list, float_json(numbers[i]));
    return list;
}

static cJSON *key_schema(const Key *key, const char *presets, cJSON *definitions)
{
    cJSON *schema = key->otherwise ? cJSON_CreateObject() : form_or_reference(key, presets, definitions);
    for (const Key *form = key->otherwise ? key : nullptr; form; form = form->otherwise)
        append(schema, "anyOf", form_or_reference(form, presets, definitions));
    if (key->help)
        cJSON_AddStringToObject(schema, "description", key->help);
    if (key->fallback)
        cJSON_AddItemToObject(schema, "default", json_or_word(key->fallback));
    else if (key->preset && presets)
        cJSON_AddItemToObject(schema, "default", preset_json(key, presets + key->offset));
    return schema;
}

cJSON *keys_schema(const Key *key, const void *presets)
{
    cJSON *definitions = cJSON_CreateObject();
    cJSON *schema = key_schema(key, presets, definitions);
    cJSON_AddStringToObject(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddItemToObject(schema, "definitions", definitions);
    return schema;
}
