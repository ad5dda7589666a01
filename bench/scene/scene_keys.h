/* A scene file as its key tables read it, before names are resolved and objects placed. */
#pragma once

#include "bench/scene/keys.h"
#include "bench/scene/scene.h"

typedef struct {
    Material material; /* but for its textures */
    const char *texture_paths[TEXTURE_SLOT_COUNT];
    float emissive_strength;
    Wrap wrap;
    bool nearest;
    bool has_alpha_mode, has_emissive, has_waves;
} MaterialKeys;

typedef struct {
    uint32_t count, seed;
    float radius_m[2], height_m[2], arc_deg[2], yaw_deg[2], scale[2];
} Scatter;

typedef struct {
    versors rotation; /* this and the position are steps */
    vec3s position;
    uint32_t count;
} Repeat;

typedef struct {
    const char *mesh, *group; /* one of them */
    const char *material_name;
    MaterialKeys material;
    versors rotation;
    vec3s position, scale;
    Scatter scatter;
    Repeat repeat;
    uint32_t segments;
    Anchor attach;
    bool has_material, has_scatter, has_repeat, has_attach, has_first_person;
    bool first_person, in_lens, shadow;
} ObjectKeys;

typedef struct {
    ObjectKeys *items;
    size_t count;
} ObjectList;

/* What a scene or an included file names for reuse. */
typedef struct {
    KeyMap materials; /* of MaterialKeys */
    KeyMap groups;    /* of ObjectList */
} Parts;

typedef struct {
    uint32_t size[2];
    FieldOfView fov_deg;
    float ipd_m, hz;
    uint32_t views;
} HeadsetKeys;

typedef struct {
    Shot shot;
    const cJSON *set;
} ShotKeys;

typedef struct {
    Scene scene; /* first, so that a table with offsets in a Scene can fill it */
    uint32_t version;
    uint32_t headset_preset;
    HeadsetKeys headset;
    float sun_intensity, ambient_intensity;
    bool has_sun, has_fog, has_fog_color, has_tracking;
    const char **include_paths;
    size_t include_count;
    Parts parts;
    ObjectList objects, viewmodel_objects;
    ShotKeys *shots;
    size_t shot_count;
} SceneKeys;

enum { SCENE_VERSION = 1 };

extern const Key scene_key; /* fills a SceneKeys */
extern const Key parts_key; /* fills a Parts, from an included file */

extern const Key object_item, material_item, group_item;

/* From rig_keys.c. The first goes on from the keys of `telescope`, and the second from the scene's own. */
extern const Key telescope_rig_keys[], staging_keys[];

/* Completes and checks what those two read. The world's telescope and the trace are ready by then. */
bool rig_keys_finish(Scene *scene, Error *error);
