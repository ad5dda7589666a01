#include "bench/scene/scene.h"
#include "tests/rig/checks.h"
#include "tests/support/scratch.h"

#include <cjson/cJSON.h>
#include <string.h>

static Arena arena;
static Scene scene;
static Error error;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(rig_keys, .fini = free_arena);

static bool load(const char *keys)
{
    const char *path = scratch_file("scene.json", arena_format(&arena, "{\"version\": 1, %s}", keys));
    return scene_load(&arena, path, &(SceneOverrides){}, &scene, &error);
}

Test(rig_keys, a_scene_scripts_the_hands_and_tunes_the_rig)
{
    cr_assert(
        load("\"telescope\": {\"length\": 0.5, \"rig\": {\"eye_relief\": 0.03, \"closed_length\": 0.2}},"
             "\"start\": {\"position\": [0, 4, 0], \"yaw\": 90},"
             "\"hands\": {\"script\": [\"take\", \"open\", {\"action\": \"raise_left\", \"seconds\": 2}, \"wait\"]}"),
        "%s", error.message);
    cr_assert_float_eq(scene_frame_at(&scene, 0.5).telescope.length_m, 0.2f, 1e-4);
    FrameState rising = scene_frame_at(&scene, 2.5), raised = scene_frame_at(&scene, 4);
    cr_assert_eq(telescope_use(&rising), TELESCOPE_IN_HAND);
    cr_assert_float_eq(raised.telescope.length_m, 0.5f, 1e-4);
    assert_near(raised.telescope.eyepiece.position, vec3_of(-0.03f, 4, 0.032f), 5e-4f);
}

Test(rig_keys, a_pose_keeps_the_half_that_is_not_given)
{
    cr_assert(load("\"telescope\": {\"rig\": {\"holster\": {\"position\": [0, -1, 0]}}}"), "%s", error.message);
    FrameState state = scene_frame_at(&scene, 0);
    assert_near(state.telescope.eyepiece.position, vec3_of(0, -1, 0), 1e-6f);
    assert_near(state.telescope.aim, vec3_of(0, -1, 0), 1e-6f);
}

Test(rig_keys, the_solvers_constants_are_keys)
{
    cr_assert(load("\"telescope\": {\"rig\": {\"mass_centre\": 0.25, \"gyration_radius\": 0.5, \"head_jump\": 2,"
                   "\"eye_lock_stiffness\": 3, \"one_hand\": {\"head_turn_time\": 4}}}"),
              "%s", error.message);
    const SpyglassInfo *rig = &scene.rig.spyglass;
    cr_assert(rig->mass.centre_m == 0.25f && rig->mass.gyration_radius_m == 0.5f && rig->head_jump_m == 2);
    cr_assert(rig->eye_lock_stiffness == 3 && rig->one_hand.steady.recent_s == 4);
    cr_assert_eq(rig->two_hands.steady.recent_s, 0.12f);
}

static const cJSON *property(const cJSON *schema, const char *name)
{
    return cJSON_GetObjectItem(cJSON_GetObjectItem(schema, "properties"), name);
}

/* An object with every key at the default that the schema gives. */
static cJSON *defaults_of(const cJSON *schema)
{
    const cJSON *members = cJSON_GetObjectItem(schema, "properties");
    if (!members) {
        cr_assert(cJSON_HasObjectItem(schema, "default"), "%s has no default", schema->string);
        return cJSON_Duplicate(cJSON_GetObjectItem(schema, "default"), true);
    }
    cJSON *object = cJSON_CreateObject();
    for (const cJSON *member = members->child; member; member = member->next)
        if (strcmp(member->string, "script") != 0)
            cJSON_AddItemToObject(object, member->string, defaults_of(member));
    return object;
}

static const char *printed_defaults(const cJSON *schema)
{
    cJSON *defaults = defaults_of(schema);
    char *text = arena_allocate(&arena, 4096, 1);
    cr_assert(cJSON_PrintPreallocated(defaults, text, 4096, false));
    cJSON_Delete(defaults);
    return text;
}

static void assert_same_floats(const void *actual, const void *expected, size_t size)
{
    for (size_t i = 0; i < size / sizeof(float); i++)
        cr_assert_float_eq(((const float *)actual)[i], ((const float *)expected)[i], 1e-6, "float %zu", i);
}

Test(rig_keys, the_schema_gives_the_defaults_that_the_rig_has)
{
    cJSON *schema = cJSON_Parse(scene_schema(&arena));
    const char *rig = printed_defaults(property(property(schema, "telescope"), "rig"));
    const char *hands = printed_defaults(property(schema, "hands"));
    cJSON_Delete(schema);
    cr_assert(load(arena_format(&arena, "\"telescope\": {\"rig\": %s}, \"hands\": %s", rig, hands)), "%s",
              error.message);
    assert_same_floats(&scene.rig.spyglass, &RIG_INFO_DEFAULT.spyglass, offsetof(SpyglassInfo, hand_turn_deg_s));
    assert_same_floats(&scene.rig.resting_hand, &RIG_INFO_DEFAULT.resting_hand,
                       offsetof(Pose, position) + sizeof(vec3s));
    cr_assert(scene.rig.spyglass.stabilise && scene.staging.script.scan_deg == SCRIPT_DEFAULT.scan_deg);
}

Test(rig_keys, faults_are_named)
{
    const char *const cases[][2] = {
        {"\"hands\": {\"script\": [\"wait\", \"scan\"]}", "hands.script[1]: \"scan\" comes while"},
        {"\"hands\": {\"script\": [\"tkae\"]}", "\"take\""},
        {"\"hands\": {\"script\": [{\"action\": \"take\", \"seconds\": 0}]}", "hands.script[0].seconds"},
        {"\"telescope\": {\"rig\": {\"eye_lock\": 0.2}}", "eye_lock: 0.2 must not be more than eye_capture"},
        {"\"telescope\": {\"rig\": {\"step_hz\": 0}}", "telescope.rig.step_hz"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_assert(!load(cases[i][0]) && strstr(error.message, cases[i][1]), "%s", error.message);
}
