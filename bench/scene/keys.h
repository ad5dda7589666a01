/* Tables of JSON keys. The reader, --set and the JSON Schema all follow from them. */
#pragma once

#include "bench/base/arena.h"
#include "passes/error.h"

#include <cjson/cJSON.h>
#include <stdint.h>

/* Beside each, the C type of the field that it fills. */
typedef enum {
    KEY_BOOL,        /* bool */
    KEY_FLOAT,       /* float */
    KEY_DOUBLE,      /* double */
    KEY_INTEGER,     /* uint32_t */
    KEY_FLOATS,      /* float[length] */
    KEY_FLOATS_SAME, /* float[length], all from one number */
    KEY_RANGE,       /* float[2], the lesser first */
    KEY_INTEGERS,    /* uint32_t[length] */
    KEY_UNIT,        /* float[length], scaled to unit length: a direction or a quaternion */
    KEY_EULER,       /* versors, from the yaw, pitch and roll in `keys` */
    KEY_COLOR,       /* float[length], linear: vec3s, or vec4s with alpha */
    KEY_CHOICE,      /* an enum or uint32_t: the index in `names` */
    KEY_TEXT,        /* const char * */
    KEY_PATH,        /* const char *, joined to the folder of the file that holds the key */
    KEY_NOTE,        /* nothing: text for people and editors */
    KEY_OBJECT,      /* a struct with `keys` */
    KEY_FEATURE,     /* the same, or true for its defaults, or false as if it were left out */
    KEY_LIST,        /* a pointer to items of `item_size`, each read as `item`; the size_t at `count_offset` */
    KEY_MAP,         /* KeyMap, from an object whose keys are the user's own names */
    KEY_SETTINGS,    /* const cJSON *, as long as the tree lives: an object of key paths and values */
    KEY_TYPE_COUNT
} KeyType;

/* A table ends with an entry that has no name. If that entry has `keys`, the table goes on there. */
typedef struct Key Key;
struct Key {
    const char *name;
    KeyType type;
    size_t offset; /* of the field, in the struct that the table fills */
    const char *help;
    const char *fallback; /* the default, as --set would take it; without one, the field stays as it is */
    double least, most;   /* of each number; `most` is also the most items of a list, if above zero */
    uint32_t length;
    bool required;
    bool preset; /* its default is the bool or floats that the field holds before reading */
    bool not_zero;
    bool power_of_two;
    size_t given;             /* KEY_GIVEN of a bool that is set when the key is there */
    const char *rival;        /* a key of the same table that stands in place of this one */
    const char *const *names; /* the choices, or what an editor offers for text; ends with nullptr */
    const Key *keys;
    const Key *item;
    size_t item_size, count_offset;
    const Key *otherwise;   /* another form, for another kind of JSON value; it has its own offset */
    const char *definition; /* under which the schema lists this form once */
};

#define KEY_GIVEN(Type, field) (offsetof(Type, field) + 1)

typedef struct {
    const char **names;
    void *items;
    size_t count;
} KeyMap;

typedef struct {
    Arena *arena;       /* for text and lists */
    const char *folder; /* that paths are relative to */
    Error *error;
} KeyReader;

/* Fills a struct with the defaults and then with the JSON. Errors start with the key's path. */
bool keys_read(const KeyReader *reader, const Key *key, const cJSON *json, void *target);

/* The next key of a table, or nullptr. */
const Key *key_next(const Key *key);

/* nullptr, with the nearest right name in the error, if the table has none. */
const Key *key_named(const Key *table, const char *name, Error *error);

/* The JSON Schema of what keys_read takes into a target that starts as `presets`. The caller deletes it. */
cJSON *keys_schema(const Key *key, const void *presets);

/* Rotations and anchors, for any table: `{"rotation", ..., KEY_ROTATION(offsetof(T, field))}`. */
extern const Key euler_keys[];
extern const char *const anchor_names[];

#define KEY_ROTATION(field_offset)                                                                                     \
    .type = KEY_UNIT, .offset = (field_offset), .fallback = "[0, 0, 0, 1]", .length = 4, .least = -1e30, .most = 1e30, \
    .otherwise = &(const Key){.type = KEY_EULER, .offset = (field_offset), .keys = euler_keys, .definition = "angles"}
