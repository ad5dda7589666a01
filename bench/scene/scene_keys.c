/* The keys of a scene and of a file that it includes. */
#include "bench/scene/scene_keys.h"

#include "bench/scene/headsets.h"
#include "bench/scene/limits.h"

#define AT(field) offsetof(SceneKeys, field)
#define WORLD(field) offsetof(SceneKeys, scene.world.field)
#define GIVEN(field) KEY_GIVEN(SceneKeys, field)
#define OBJECT_LIST(field)                                                                     \
    .type = KEY_LIST, .offset = AT(field) + offsetof(ObjectList, items), .item = &object_item, \
    .item_size = sizeof(ObjectKeys), .count_offset = AT(field) + offsetof(ObjectList, count)
#define PARTS_KEYS(parts_offset)                                                                                       \
    {"materials",                                                                                                      \
     KEY_MAP,                                                                                                          \
     (parts_offset) + offsetof(Parts, materials),                                                                      \
     "Materials by name.",                                                                                             \
     .item = &material_item,                                                                                           \
     .item_size = sizeof(MaterialKeys)},                                                                               \
    {                                                                                                                  \
        "groups", KEY_MAP, (parts_offset) + offsetof(Parts, groups), "Lists of objects by name, to place many times.", \
            .item = &group_item, .item_size = sizeof(ObjectList)                                                       \
    }

static const Key fov_keys[] = {
    {"left", KEY_FLOAT, offsetof(FieldOfView, left), "Degrees to the left edge.", nullptr, 0.1, 89, .required = true},
    {"right", KEY_FLOAT, offsetof(FieldOfView, right), "Degrees to the right edge.", nullptr, 0.1, 89,
     .required = true},
    {"up", KEY_FLOAT, offsetof(FieldOfView, up), "Degrees to the top edge.", nullptr, 0.1, 89, .required = true},
    {"down", KEY_FLOAT, offsetof(FieldOfView, down), "Degrees to the bottom edge.", nullptr, 0.1, 89, .required = true},
    {0}};

static const Key headset_keys[] = {
    {"size", KEY_INTEGERS, offsetof(HeadsetKeys, size), "Width and height of one eye, in pixels.", nullptr, 1,
     EYE_SIDE_LIMIT, .length = 2, .required = true},
    {"fov", KEY_OBJECT, offsetof(HeadsetKeys, fov_deg), "The left eye's angles; the right eye mirrors them.",
     .keys = fov_keys, .required = true},
    {"ipd", KEY_FLOAT, offsetof(HeadsetKeys, ipd_m), "Between the eyes, in metres.", "0.064", 0, .most = 1},
    {"hz", KEY_FLOAT, offsetof(HeadsetKeys, hz), "Frames a second.", "72", 1, .most = 1000},
    {"views", KEY_INTEGER, offsetof(HeadsetKeys, views), "1 for a flat screen.", "2", 1, .most = 2},
    {0}};

static const Key headset_key = {.type = KEY_OBJECT, AT(headset), .keys = headset_keys};

static const Key sun_keys[] = {
    {"direction", KEY_UNIT, WORLD(sun.direction), "The way that the light travels.", "[-0.4, -0.8, -0.3]", -1e30, 1e30,
     .length = 3},
    {"color", KEY_COLOR, WORLD(sun.color), "Of the light.", "#fff4e0", .length = 3},
    {"intensity", KEY_FLOAT, AT(sun_intensity), "At 1, a white surface that faces the sun shows its colour.", "0.8", 0,
     .most = 100},
    {"shadows", KEY_BOOL, WORLD(sun.shadows), "Whether objects cast shadows.", .fallback = "false"},
    {"shadow_size", KEY_INTEGER, WORLD(sun.shadow_size), "Texels along a side of each shadow cascade.", "1024", 16,
     .most = TEXTURE_SIDE_LIMIT},
    {"shadow_distance", KEY_FLOAT, WORLD(sun.shadow_distance_m), "How far from the head shadows reach, in metres.",
     "25", 1, .most = 10000},
    {0}};

static const Key ambient_keys[] = {
    {"above", KEY_COLOR, WORLD(ambient.above), "What a white surface shows in the shade, facing up.", "#a6afbc",
     .length = 3},
    {"below", KEY_COLOR, WORLD(ambient.below), "The same, facing down.", "#706b64", .length = 3},
    {"intensity", KEY_FLOAT, AT(ambient_intensity), "Multiplies both.", "1", 0, .most = 100},
    {0}};

static const Key sky_keys[] = {
    {"zenith", KEY_COLOR, WORLD(sky.zenith), "Straight up.", "#4a7fc1", .length = 3},
    {"horizon", KEY_COLOR, WORLD(sky.horizon), "At the horizon.", "#bfd2e0", .length = 3},
    {"clouds", KEY_FLOAT, WORLD(sky.clouds), "How much of the sky they cover.", "0.3", 0, .most = 1},
    {0}};

static const Key fog_keys[] = {{"color", KEY_COLOR, WORLD(fog.color),
                                "Left out, the sky's horizon or else the background.", .length = 3,
                                .given = GIVEN(has_fog_color)},
                               {"density", KEY_FLOAT, WORLD(fog.density),
                                "A surface keeps exp(-density * metres) of its colour.", "0.004", 0, .most = 100},
                               {0}};

static const char *const match_names[] = {"match", nullptr};

static const Key telescope_keys[] = {
    {"magnification", KEY_FLOAT, WORLD(telescope.magnification), "The same at any distance from the eye.", "4", 0.1,
     1000, .rival = "field_of_view"},
    {"field_of_view", KEY_FLOAT, WORLD(telescope.field_of_view_deg),
     "In place of magnification: the degrees that the lens always shows.", nullptr, 0.01, 170,
     .rival = "magnification"},
    {"lens_radius", KEY_FLOAT, WORLD(telescope.lens_radius_m), "Of the eyepiece lens, in metres.", "0.018", 0.001,
     .most = 10},
    {"length", KEY_FLOAT, WORLD(telescope.length_m), "From eyepiece to objective, in metres.", "0.35", 0.001,
     .most = 100},
    {"fog_factor", KEY_FLOAT, WORLD(telescope.fog_factor), "Multiplies the fog's density in the lens.", "0.2", 0,
     .most = 100},
    {"tracking", KEY_FLOAT, WORLD(telescope.tracking),
     "How far the picture follows the tube's axis and not the eye's. With a mount, the default is 1.", "0.75", 0, 1,
     .given = GIVEN(has_tracking)},
    {"glass", KEY_BOOL, WORLD(telescope.glass), "False leaves out the glass and the reticle.", .fallback = "true"},
    {"reticle", KEY_BOOL, WORLD(telescope.reticle), "Draws cross hairs on the glass.", .fallback = "false"},
    {"texture_size", KEY_CHOICE, WORLD(telescope.texture_size),
     "Texels across the texture technique's image, or one for each screen pixel.", "match", .names = match_names,
     .otherwise = &(const Key){.type = KEY_INTEGER, WORLD(telescope.texture_size), .least = 1, TEXTURE_SIDE_LIMIT}},
    {"texture_msaa", KEY_INTEGER, WORLD(telescope.texture_msaa), "Samples in that image. Left out, the scene's.",
     nullptr, 1, 8, .power_of_two = true},
    {.keys = telescope_rig_keys}};

static const Key viewmodel_keys[] = {
    {"fov", KEY_FLOAT, WORLD(viewmodel.fov_deg), "Its own vertical field of view, in degrees. Left out, the eye's.",
     nullptr, 1, .most = 170},
    {"objects", OBJECT_LIST(viewmodel_objects), .help = "Hands, weapons and the like."},
    {0}};

static const Key tolerance_keys[] = {{"error", KEY_FLOAT, offsetof(Tolerance, error),
                                      "The FLIP error at which a pixel is visibly wrong.", nullptr, 0.001, .most = 1},
                                     {"pixels", KEY_INTEGER, offsetof(Tolerance, pixels),
                                      "The size at which a cluster of such pixels fails.", nullptr, 1,
                                      .most = 100000000},
                                     {0}};

static const Key shot_keys[] = {
    {"name", KEY_TEXT, offsetof(ShotKeys, shot.name), "Part of its goldens' file names.", .required = true},
    {"time", KEY_DOUBLE, offsetof(ShotKeys, shot.time_s), "Seconds into the trace.", "0", 0, .most = 1000000},
    {"scale", KEY_DOUBLE, offsetof(ShotKeys, shot.overrides.scale), "Of the eye size, to keep its goldens small.",
     nullptr, 0.001, .most = 16},
    {"set", KEY_SETTINGS, offsetof(ShotKeys, set),
     .help = "Scene keys that differ, such as {\"telescope.magnification\": 8}."},
    {"tolerance", KEY_OBJECT, offsetof(ShotKeys, shot.tolerance), "When a difference from its golden fails.",
     .keys = tolerance_keys},
    {"description", KEY_NOTE, .help = "A note for people."},
    {0}};

static const Key scene_keys[] = {
    {"$schema", KEY_NOTE, .help = "Where an editor finds this schema."},
    {"version", KEY_INTEGER, AT(version), "The version of the format, which is 1.", nullptr, 1, SCENE_VERSION,
     .required = true},
    {"description", KEY_NOTE, .help = "A note for people."},
    {"headset", KEY_CHOICE, AT(headset_preset), "The display: a name, or its numbers.", DEFAULT_HEADSET,
     .names = headset_names, .otherwise = &headset_key},
    {"msaa", KEY_INTEGER, AT(scene.display.msaa), "Samples for each pixel.", "1", 1, 8, .power_of_two = true},
    {"near", KEY_FLOAT, WORLD(near_m), "The near plane, in metres.", "0.01", 0.0001, .most = 1000},
    {"far", KEY_FLOAT, WORLD(far_m), "The far plane, in metres.", "2000", 0.01, .most = REACH_LIMIT_M},
    {"trace", KEY_PATH, AT(scene.trace_path), .help = "The motion to replay. Without it, the head stands still."},
    {"background", KEY_COLOR, WORLD(background), "One flat colour, which fog leaves alone.", "#9db4c8", .length = 3},
    {"sky", KEY_FEATURE, 0, "A sky in place of the background.", .keys = sky_keys,
     .given = GIVEN(scene.world.sky.enabled)},
    {"sun", KEY_FEATURE, 0, "Light from one direction.", .keys = sun_keys, .given = GIVEN(has_sun)},
    {"ambient", KEY_OBJECT, 0, "Light from all around.", .keys = ambient_keys},
    {"fog", KEY_FEATURE, 0, "Exponential fog.", .keys = fog_keys, .given = GIVEN(has_fog)},
    {"ambient_occlusion", KEY_BOOL, WORLD(ambient_occlusion), "Darkens creases, from the depth buffer.",
     .fallback = "false"},
    {"include", KEY_LIST, AT(include_paths), "Files that hold further materials and groups.", .most = INCLUDE_LIMIT,
     .item = &(const Key){.type = KEY_PATH}, .item_size = sizeof(const char *), .count_offset = AT(include_count)},
    PARTS_KEYS(AT(parts)),
    {"objects", OBJECT_LIST(objects), .help = "What the world holds."},
    {"telescope", KEY_FEATURE, 0, "A spyglass or a scope.", .keys = telescope_keys,
     .given = GIVEN(scene.world.telescope.enabled)},
    {"viewmodel", KEY_FEATURE, 0, "First-person objects.", .keys = viewmodel_keys,
     .given = GIVEN(scene.world.viewmodel.enabled)},
    {"shots", KEY_LIST, AT(shots), "Frames to check against goldens.", .most = SHOT_LIMIT,
     .item = &(const Key){.type = KEY_OBJECT, .keys = shot_keys}, .item_size = sizeof(ShotKeys),
     .count_offset = AT(shot_count)},
    {.keys = staging_keys}};

const Key scene_key = {
    .type = KEY_OBJECT, .help = "A passbench scene.", .keys = scene_keys, .item_size = sizeof(SceneKeys)};

static const Key parts_keys[] = {{"description", KEY_NOTE, .help = "A note for people."}, PARTS_KEYS(0), {0}};

const Key parts_key = {.type = KEY_OBJECT, .keys = parts_keys};
