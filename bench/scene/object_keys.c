/* The keys of objects, materials and groups. */
#include "bench/scene/limits.h"
#include "bench/scene/scene_keys.h"
#include "bench/scene/shapes.h"

#define MATERIAL(field) offsetof(MaterialKeys, field)
#define OBJECT(field) offsetof(ObjectKeys, field)

static const char *const alpha_names[] = {
    [ALPHA_OPAQUE] = "opaque", [ALPHA_MASK] = "mask", [ALPHA_BLEND] = "blend", nullptr};
static const char *const wrap_names[] = {
    [WRAP_REPEAT] = "repeat", [WRAP_CLAMP] = "clamp", [WRAP_MIRROR] = "mirror", nullptr};

static const Key wave_keys[] = {{"height", KEY_FLOAT, MATERIAL(material.wave_height_m),
                                 "The most that the surface rises and falls, in metres.", "0.3", 0, .most = 100},
                                {"length", KEY_FLOAT, MATERIAL(material.wave_length_m),
                                 "Of the longest wave, in metres.", "12", 0.01, .most = 10000},
                                {0}};

static const Key material_keys[] = {
    {"description", KEY_NOTE, .help = "A note for people."},
    {"color", KEY_COLOR, MATERIAL(material.color), "The base colour. Alpha below 1 blends.", "#ffffff", .length = 4},
    {"metallic", KEY_FLOAT, MATERIAL(material.metallic), "1 for bare metal.", "0", 0, .most = 1},
    {"roughness", KEY_FLOAT, MATERIAL(material.roughness), "0 is polished and 1 is matte.", "0.8", 0, .most = 1},
    {"emissive", KEY_COLOR, MATERIAL(material.emissive), "Light of its own: black, or white with an emissive texture.",
     .length = 3, .given = KEY_GIVEN(MaterialKeys, has_emissive)},
    {"emissive_strength", KEY_FLOAT, MATERIAL(emissive_strength), "Multiplies that light.", "1", 0, .most = 1000},
    {"unlit", KEY_BOOL, MATERIAL(material.unlit), "Shows exactly its colour, outside fog.", .fallback = "false"},
    {"double_sided", KEY_BOOL, MATERIAL(material.double_sided), "Shows from behind too.", .fallback = "false"},
    {"alpha", KEY_CHOICE, MATERIAL(material.alpha_mode),
     "How alpha is used: blend if the colour has some, or else opaque.", .names = alpha_names,
     .given = KEY_GIVEN(MaterialKeys, has_alpha_mode)},
    {"alpha_cutoff", KEY_FLOAT, MATERIAL(material.alpha_cutoff), "A mask hides what has less alpha.", "0.5", 0,
     .most = 1},
    {"texture", KEY_PATH, MATERIAL(texture_paths[TEXTURE_COLOR]), .help = "An image that multiplies the colour."},
    {"metallic_roughness_texture", KEY_PATH, MATERIAL(texture_paths[TEXTURE_METALLIC_ROUGHNESS]),
     .help = "Its green multiplies roughness and its blue metallic, as in glTF."},
    {"normal_texture", KEY_PATH, MATERIAL(texture_paths[TEXTURE_NORMAL]), .help = "Tangent-space normals, as in glTF."},
    {"emissive_texture", KEY_PATH, MATERIAL(texture_paths[TEXTURE_EMISSIVE]),
     .help = "Multiplies the emissive colour."},
    {"occlusion_texture", KEY_PATH, MATERIAL(texture_paths[TEXTURE_OCCLUSION]),
     .help = "Its red multiplies ambient light."},
    {"uv_scale", KEY_FLOATS, MATERIAL(material.uv_scale), "How many times the textures repeat.", "[1, 1]", -100000,
     100000, .length = 2,
     .otherwise =
         &(const Key){.type = KEY_FLOATS_SAME, MATERIAL(material.uv_scale), .least = -100000, 100000, .length = 2}},
    {"wrap", KEY_CHOICE, MATERIAL(wrap), "What the textures show past their edges.", "repeat", .names = wrap_names},
    {"nearest", KEY_BOOL, MATERIAL(nearest), "Shows enlarged texels as squares.", .fallback = "false"},
    {"waves", KEY_FEATURE, 0, "Makes the surface water.", .keys = wave_keys,
     .given = KEY_GIVEN(MaterialKeys, has_waves)},
    {0}};

const Key material_item = {.type = KEY_OBJECT, .keys = material_keys, .definition = "material"};

static const Key scatter_keys[] = {
    {"count", KEY_INTEGER, offsetof(Scatter, count), "The number of copies.", nullptr, 0, OBJECT_LIMIT,
     .required = true},
    {"seed", KEY_INTEGER, offsetof(Scatter, seed), "Another seed gives another layout.", "0", 0, .most = UINT32_MAX},
    {"radius", KEY_RANGE, offsetof(Scatter, radius_m), "The ring's inner and outer radius, in metres.", "[0, 10]", 0,
     .most = REACH_LIMIT_M},
    {"arc", KEY_RANGE, offsetof(Scatter, arc_deg), "The part of the ring, in degrees to the left of -Z.", "[-180, 180]",
     -360, .most = 360},
    {"height", KEY_RANGE, offsetof(Scatter, height_m), "Each copy is raised by so many metres.", "[0, 0]",
     -REACH_LIMIT_M, .most = REACH_LIMIT_M},
    {"yaw", KEY_RANGE, offsetof(Scatter, yaw_deg), "Each copy is turned by so many degrees.", "[0, 0]", -360,
     .most = 360},
    {"scale", KEY_RANGE, offsetof(Scatter, scale), "Each copy is enlarged so many times.", "[1, 1]", 0.000001,
     .most = 1000000},
    {0}};

static const Key repeat_keys[] = {{"count", KEY_INTEGER, offsetof(Repeat, count), "The number of copies.", nullptr, 0,
                                   OBJECT_LIMIT, .required = true},
                                  {"position", KEY_FLOATS, offsetof(Repeat, position),
                                   "From one copy to the next, in metres.", "[0, 0, 0]", -REACH_LIMIT_M, REACH_LIMIT_M,
                                   .length = 3},
                                  {"rotation", KEY_ROTATION(offsetof(Repeat, rotation)),
                                   .help = "How much further each copy turns, about its own origin."},
                                  {0}};

static const Key object_keys[] = {
    {"mesh", KEY_TEXT, OBJECT(mesh), "A built-in shape or a model file; or give a group.", .required = true,
     .rival = "group", .names = shape_names},
    {"group", KEY_TEXT, OBJECT(group), "The name of a group, in place of a mesh.", .required = true, .rival = "mesh"},
    {"position", KEY_FLOATS, OBJECT(position), "In metres.", "[0, 0, 0]", -REACH_LIMIT_M, REACH_LIMIT_M, .length = 3},
    {"rotation", KEY_ROTATION(OBJECT(rotation)), .help = "A quaternion [x, y, z, w], or angles in degrees."},
    {"scale", KEY_FLOATS, OBJECT(scale), "Along X, Y and Z, or one number for all. Below zero mirrors.", "[1, 1, 1]",
     -REACH_LIMIT_M, REACH_LIMIT_M, .length = 3, .not_zero = true,
     .otherwise = &(const Key){.type = KEY_FLOATS_SAME,
                               OBJECT(scale),
                               .least = -REACH_LIMIT_M,
                               REACH_LIMIT_M,
                               .length = 3,
                               .not_zero = true}},
    {"material", KEY_TEXT, OBJECT(material_name),
     "A material or its name. It replaces a model's own, and serves a group's members that have none.",
     .given = KEY_GIVEN(ObjectKeys, has_material),
     .otherwise = &(const Key){.type = KEY_OBJECT, OBJECT(material), .keys = material_keys, .definition = "material"}},
    {"segments", KEY_INTEGER, OBJECT(segments), "Steps around a round shape: 20, or 96 for the sea.", nullptr, 3,
     .most = 1024},
    {"scatter", KEY_OBJECT, OBJECT(scatter), "Places copies at random in a level ring around the position.",
     .keys = scatter_keys, .given = KEY_GIVEN(ObjectKeys, has_scatter)},
    {"repeat", KEY_OBJECT, OBJECT(repeat), "Places copies in even steps.", .keys = repeat_keys,
     .given = KEY_GIVEN(ObjectKeys, has_repeat)},
    {"attach", KEY_CHOICE, OBJECT(attach), "What it moves with: the world, or in the viewmodel the head.",
     .names = anchor_names, .given = KEY_GIVEN(ObjectKeys, has_attach)},
    {"first_person", KEY_BOOL, OBJECT(first_person), "In the viewmodel, false keeps it in the world, as for feet.",
     "true", .given = KEY_GIVEN(ObjectKeys, has_first_person)},
    {"in_lens", KEY_BOOL, OBJECT(in_lens), "False hides it from the telescope's lens.", .fallback = "true"},
    {"shadow", KEY_BOOL, OBJECT(shadow), "Whether it casts a shadow.", .fallback = "true"},
    {"description", KEY_NOTE, .help = "A note for people."},
    {0}};

const Key object_item = {.type = KEY_OBJECT, .keys = object_keys, .definition = "object"};

const Key group_item = {.type = KEY_LIST,
                        offsetof(ObjectList, items),
                        .item = &object_item,
                        .item_size = sizeof(ObjectKeys),
                        .count_offset = offsetof(ObjectList, count)};
