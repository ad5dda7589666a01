#include "bench/scene/settings.h"

#include "bench/scene/json.h"
#include "bench/scene/limits.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    int index;      /* -1 unless the step goes into a list */
    const Key *key; /* nullptr inside a value that the tables do not divide, such as a position */
} Step;

typedef struct {
    Arena arena;
    Step steps[JSON_DEPTH_LIMIT];
    size_t step_count;
    size_t struct_size; /* enough for the last step's key to fill */
    cJSON *value;
} Setting;

static bool step_into_list(Step *step, Error *error)
{
    size_t digits = strspn(step->name, "0123456789");
    if (step->name[digits] || digits > 9)
        return error_set(error, ERROR_INPUT, "a list needs an index from 0, as in objects[2], not \"%.80s\"",
                         step->name);
    step->index = (int)strtol(step->name, nullptr, 10);
    return true;
}

static bool resolve_step(Setting *setting, const Key *parent, Step *step, Error *error)
{
    bool has_numbers = false;
    const Key *table = nullptr;
    for (const Key *form = parent; form; form = form->otherwise) {
        if (form->item) {
            step->key = form->item;
            setting->struct_size = form->item_size;
            return form->type == KEY_MAP || step_into_list(step, error);
        }
        table = form->keys ? form->keys : table;
        has_numbers |=
            form->type == KEY_FLOATS || form->type == KEY_RANGE || form->type == KEY_INTEGERS || form->type == KEY_UNIT;
    }
    if (has_numbers && (!table || (step->name[0] >= '0' && step->name[0] <= '9')))
        return step_into_list(step, error);
    if (!table)
        return error_set(error, ERROR_INPUT, "what comes before \"%.80s\" has no keys", step->name);
    step->key = key_named(table, step->name, error);
    return step->key;
}

static bool check_value(Setting *setting, const char *text, Error *error)
{
    setting->value = json_or_word(text);
    const Key *key = setting->steps[setting->step_count - 1].key;
    if (cJSON_IsString(setting->value) && (text[0] == '{' || text[0] == '['))
        return error_set(error, ERROR_INPUT, "the value is not valid JSON; a shell needs 'single quotes' around it");
    KeyReader reader = {&setting->arena, ".", error};
    return !key || cJSON_IsNull(setting->value) ||
           keys_read(&reader, key, setting->value, arena_allocate(&setting->arena, 1, setting->struct_size));
}

static bool parse_setting(const Key *root, const char *text, Setting *setting, Error *error)
{
    *setting = (Setting){.struct_size = root->item_size};
    char *path = arena_format(&setting->arena, "%s", text);
    char *value = strchr(path, '=');
    if (value)
        *value++ = '\0';

    const Key *key = root;
    char *rest = nullptr;
    for (char *name = strtok_r(path, ".[]", &rest); name && value; name = strtok_r(nullptr, ".[]", &rest)) {
        /* No table is as deep as the array of steps, so a longer path fails before it fills that. */
        Step *step = &setting->steps[setting->step_count++];
        *step = (Step){name, -1, nullptr};
        if (!resolve_step(setting, key, step, error))
            return false;
        key = step->key;
    }
    if (!value || !setting->step_count)
        return error_set(error, ERROR_INPUT, "must be KEY=VALUE, such as telescope.magnification=8");
    return check_value(setting, value, error);
}

static cJSON *child_at(const cJSON *parent, const Step *step)
{
    return step->index < 0 ? cJSON_GetObjectItemCaseSensitive(parent, step->name)
                           : cJSON_GetArrayItem(parent, step->index);
}

/* Takes the child, in place of any that is there. */
static void put_child(cJSON *parent, const Step *step, cJSON *child)
{
    cJSON *old = child_at(parent, step);
    if (step->index >= 0 && old) {
        cJSON_ReplaceItemViaPointer(parent, old, child);
    } else if (step->index >= 0) {
        cJSON_AddItemToArray(parent, child);
    } else {
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, old));
        cJSON_AddItemToObject(parent, step->name, child);
    }
    if (step->key && step->key->rival)
        cJSON_DeleteItemFromObjectCaseSensitive(parent, step->key->rival);
}

static bool check_parent(const cJSON *parent, const Step *step, bool may_append, Error *error)
{
    if (step->index < 0 ? !cJSON_IsObject(parent) : !cJSON_IsArray(parent))
        return error_set(error, ERROR_INPUT, "the scene has %s there, which has no \"%.80s\"; set that whole",
                         json_summary(parent).text, step->name);
    if (step->index >= cJSON_GetArraySize(parent) + may_append)
        return error_set(error, ERROR_INPUT, "no item %d in %s; items count from 0", step->index,
                         json_summary(parent).text);
    return true;
}

static bool apply(Setting *setting, cJSON *parent, Error *error)
{
    bool removing = cJSON_IsNull(setting->value);
    const Step *last = &setting->steps[setting->step_count - 1];
    for (const Step *step = setting->steps;; step++) {
        if (!check_parent(parent, step, !removing, error))
            return false;
        if (step == last)
            break;
        cJSON *child = child_at(parent, step);
        if (!child || cJSON_IsBool(child)) {
            if (removing)
                return true;
            child = step[1].index < 0 ? cJSON_CreateObject() : cJSON_CreateArray();
            put_child(parent, step, child);
        }
        parent = child;
    }
    if (removing)
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, child_at(parent, last)));
    else
        put_child(parent, last, cJSON_Duplicate(setting->value, true));
    return true;
}

bool setting_apply(const Key *root, cJSON *document, const char *text, Error *error)
{
    Setting setting;
    bool ok = parse_setting(root, text, &setting, error) && (!document || apply(&setting, document, error));
    cJSON_Delete(setting.value);
    arena_free(&setting.arena);
    return ok || error_prefix(error, "setting %.200s: ", text);
}

bool setting_check(const Key *root, const char *text, Error *error)
{
    return setting_apply(root, nullptr, text, error);
}

typedef struct {
    Arena *arena;
    const char **texts;
    size_t count;
} SettingList;

/* What a name such as "objects[2].scatter" leads to, or nullptr. */
static const cJSON *value_at(Arena *arena, const cJSON *json, const char *path)
{
    char *rest = nullptr;
    for (char *name = strtok_r(arena_format(arena, "%s", path), ".[]", &rest); name && json;
         name = strtok_r(nullptr, ".[]", &rest)) {
        Step step = {name, -1, nullptr};
        if (cJSON_IsArray(json) && !step_into_list(&step, &(Error){}))
            return nullptr;
        json = child_at(json, &step);
    }
    return json;
}

static void add_settings(SettingList *list, const char *prefix, const cJSON *existing, const cJSON *set)
{
    for (const cJSON *member = set->child; member; member = member->next) {
        const cJSON *old = value_at(list->arena, existing, member->string);
        if (cJSON_IsObject(member) && cJSON_IsObject(old)) {
            add_settings(list, arena_format(list->arena, "%s%s.", prefix, member->string), old, member);
            continue;
        }
        const char *value = json_print(list->arena, member, false);
        ARENA_APPEND(list->arena, list->texts, list->count,
                     arena_format(list->arena, "%s%s=%s", prefix, member->string, value));
    }
}

const char **settings_from_json(Arena *arena, const cJSON *document, const cJSON *set, size_t *count)
{
    SettingList list = {.arena = arena};
    add_settings(&list, "", document, set);
    *count = list.count;
    return list.texts;
}
