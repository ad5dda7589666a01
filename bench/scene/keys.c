#include "bench/scene/keys.h"

#include "bench/base/suggest.h"
#include "bench/scene/json.h"
#include "bench/scene/key_values.h"
#include "bench/scene/lookup.h"
#include "bench/scene/transform.h"

#include <string.h>

enum { TABLE_KEY_LIMIT = 64 };

const char *const anchor_names[] = {[ANCHOR_WORLD] = "world",         [ANCHOR_HEAD] = "head",
                                    [ANCHOR_LEFT_HAND] = "left_hand", [ANCHOR_RIGHT_HAND] = "right_hand",
                                    [ANCHOR_BODY] = "body",           [ANCHOR_COUNT] = nullptr};

const Key euler_keys[] = {
    {"yaw", KEY_FLOAT, offsetof(Angles, yaw_deg), "Degrees about +Y, to the left. Applied last.", "0", -3600,
     .most = 3600},
    {"pitch", KEY_FLOAT, offsetof(Angles, pitch_deg), "Degrees about +X, upward.", "0", -3600, .most = 3600},
    {"roll", KEY_FLOAT, offsetof(Angles, roll_deg), "Degrees about +Z, anticlockwise. Applied first.", "0", -3600,
     .most = 3600},
    {0}};

/* A step of a key's path, on the stack, so that reading formats no text until it fails. */
typedef struct Place Place;
struct Place {
    const Place *parent;
    const char *name; /* nullptr for an item of a list */
    size_t index;
};

static bool fail_at(const Place *place, Error *error)
{
    if (place)
        error_write_prefix(error, ": ");
    for (; place; place = place->parent) {
        if (place->name)
            error_write_prefix(error, "%s%.80s", place->parent ? "." : "", place->name);
        else
            error_write_prefix(error, "[%zu]", place->index);
    }
    return false;
}

const Key *key_next(const Key *key)
{
    return key[1].name ? key + 1 : key[1].keys;
}

const Key *key_named(const Key *table, const char *name, Error *error)
{
    const char *names[TABLE_KEY_LIMIT];
    size_t count = 0;
    for (const Key *key = table; key; key = key_next(key)) {
        if (strcmp(key->name, name) == 0)
            return key;
        names[count++] = key->name;
    }
    error_write(error, ERROR_INPUT, "unknown key \"%.80s\"; %s", name, suggest(name, names, count).text);
    return nullptr;
}

static bool read_key(const KeyReader *reader, const Key *key, const cJSON *json, char *target, const Place *place);

static void fill_defaults(const KeyReader *reader, const Key *key, char *target)
{
    if (key->fallback) {
        cJSON *json = json_or_word(key->fallback);
        Key ungiven = *key;
        ungiven.given = 0;
        read_key(reader, &ungiven, json, target, nullptr);
        cJSON_Delete(json);
    }
    for (const Key *form = key; form; form = form->otherwise) {
        bool has_fields = form->type == KEY_OBJECT || form->type == KEY_FEATURE;
        for (const Key *member = has_fields ? form->keys : nullptr; member; member = key_next(member))
            fill_defaults(reader, member, target + form->offset);
    }
}

static bool check_required(const Key *table, const cJSON *json, Error *error)
{
    for (const Key *key = table; key; key = key_next(key)) {
        if (!key->required && !key->rival)
            continue;
        bool present = cJSON_GetObjectItemCaseSensitive(json, key->name);
        bool rival_present = key->rival && cJSON_GetObjectItemCaseSensitive(json, key->rival);
        if (present && rival_present)
            return error_set(error, ERROR_INPUT, "give \"%s\" or \"%s\", not both", key->name, key->rival);
        if (key->required && !present && !rival_present)
            return error_set(error, ERROR_INPUT, "the key \"%s\" is missing: %.*s", key->name,
                             (int)strlen(key->help) - 1, key->help);
    }
    return true;
}

static bool refuse_repeat(const Place *place, Error *error)
{
    error_write(error, ERROR_INPUT, "this key is repeated; give it once");
    return fail_at(place, error);
}

static bool read_members(const KeyReader *reader, const Key *table, const cJSON *json, char *target, const Place *place)
{
    for (const cJSON *member = json->child; member; member = member->next) {
        Place inner = {place, member->string, 0};
        const Key *key = key_named(table, member->string, reader->error);
        if (!key)
            return fail_at(&inner, reader->error);
        if (cJSON_GetObjectItemCaseSensitive(json, member->string) != member)
            return refuse_repeat(&inner, reader->error);
        if (!read_key(reader, key, member, target, &inner))
            return false;
    }
    return check_required(table, json, reader->error) || fail_at(place, reader->error);
}

static bool check_names_differ(const cJSON *json, const Place *place, Error *error)
{
    Arena arena = {};
    Lookup seen = {.arena = &arena};
    const cJSON *member = json->child;
    for (; member && lookup_add(&seen, hash_text(member->string), 0); member = member->next)
        continue;
    arena_free(&arena);
    return !member || refuse_repeat(&(Place){place, member->string, 0}, error);
}

/* The members of a list or a map. nullptr on failure. */
static void *read_items(const KeyReader *reader, const Key *key, const cJSON *json, size_t count, const Place *place)
{
    if (key->most > 0 && (double)count > key->most) {
        error_write(reader->error, ERROR_INPUT, "%zu items are more than the limit of %.0f", count, key->most);
        fail_at(place, reader->error);
        return nullptr;
    }
    /* The defaults are worked out once, in a spare item at the end. */
    char *items = arena_allocate(reader->arena, count + 1, key->item_size);
    char *defaults = items + count * key->item_size;
    fill_defaults(reader, key->item, defaults);
    size_t index = 0;
    for (const cJSON *member = json->child; member; member = member->next, index++) {
        char *item = memcpy(items + index * key->item_size, defaults, key->item_size);
        if (!read_key(reader, key->item, member, item,
                      &(Place){place, key->type == KEY_MAP ? member->string : nullptr, index}))
            return nullptr;
    }
    return items;
}

static bool read_list(const KeyReader *reader, const Key *key, const cJSON *json, char *target, const Place *place)
{
    size_t count = (size_t)cJSON_GetArraySize(json);
    void *items = read_items(reader, key, json, count, place);
    memcpy(target + key->offset, &items, sizeof items);
    memcpy(target + key->count_offset, &count, sizeof count);
    return items;
}

static bool read_map(const KeyReader *reader, const Key *key, const cJSON *json, KeyMap *map, const Place *place)
{
    if (!check_names_differ(json, place, reader->error))
        return false;
    *map = (KeyMap){.names = ARENA_NEW(reader->arena, const char *, (size_t)cJSON_GetArraySize(json))};
    for (const cJSON *member = json->child; member; member = member->next)
        map->names[map->count++] = arena_format(reader->arena, "%s", member->string);
    map->items = read_items(reader, key, json, map->count, place);
    return map->items;
}

static bool read_angles(const KeyReader *reader, const Key *key, const cJSON *json, void *field, const Place *place)
{
    Angles angles = {};
    bool ok = read_members(reader, key->keys, json, (char *)&angles, place);
    versors rotation = rotation_from_angles(angles);
    memcpy(field, &rotation, sizeof rotation);
    return ok;
}

static bool read_key(const KeyReader *reader, const Key *key, const cJSON *json, char *target, const Place *place)
{
    const Key *form = key;
    while (form && !key_takes_kind(form, json))
        form = form->otherwise;
    if (!form)
        return key_refuse(key, json, reader->error) || fail_at(place, reader->error);
    if (key->given)
        *(bool *)(target + key->given - 1) = form->type != KEY_FEATURE || !cJSON_IsFalse(json);

    void *field = target + form->offset;
    switch (form->type) {
    case KEY_OBJECT:
    case KEY_FEATURE:
        return cJSON_IsFalse(json) || read_members(reader, form->keys, json, field, place);
    case KEY_EULER:
        return read_angles(reader, form, json, field, place);
    case KEY_LIST:
        return read_list(reader, form, json, target, place);
    case KEY_MAP:
        return read_map(reader, form, json, field, place);
    case KEY_SETTINGS:
        return check_names_differ(json, place, reader->error) && key_read_value(reader, form, json, field);
    default:
        return key_read_value(reader, form, json, field) || fail_at(place, reader->error);
    }
}

bool keys_read(const KeyReader *reader, const Key *key, const cJSON *json, void *target)
{
    fill_defaults(reader, key, target);
    return read_key(reader, key, json, target, nullptr);
}
