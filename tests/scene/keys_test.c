#include "bench/base/files.h"
#include "tests/scene/loading.h"

#include <string.h>

Test(keys, a_bare_scene_has_the_defaults_and_no_features)
{
    Scene scene = LOAD("");
    cr_expect_str_eq(scene.headset_name, "quest3");
    cr_expect(scene.display.width == 1680 && scene.display.height == 1760 && scene.display.view_count == 2);
    cr_expect_eq(scene.display.msaa, 1);
    expect_near(scene.headset.fov.left, tan(54 * M_PI / 180));
    expect_near(scene.headset.fov.down, tan(55 * M_PI / 180));
    cr_expect(scene.headset.hz == 72 && scene.headset.ipd_m == 0.064f);
    World world = scene.world;
    cr_expect(world.near_m == 0.01f && world.far_m == 2000);
    cr_expect_not(world.telescope.enabled || world.viewmodel.enabled || world.sky.enabled || world.ambient_occlusion);
    cr_expect(world.fog.density == 0 && glms_vec3_max(world.sun.color) == 0 && !world.sun.shadows);
    cr_expect(world.object_count == 0 && scene.trace.row_count == 0 && !scene.shipped);
}

Test(keys, the_flat_screen_has_one_view_and_square_pixels)
{
    Scene scene = load_file(json_file("a.json", "{'version': 1}"), &(SceneOverrides){.headset = "flat", .scale = 0.5});
    cr_expect(scene.display.width == 960 && scene.display.height == 540 && scene.display.view_count == 1);
    expect_near(scene.headset.fov.left / scene.headset.fov.up, 16.0 / 9);
}

Test(keys, a_mount_changes_the_telescopes_defaults)
{
    Telescope held = LOAD("'telescope': {}").world.telescope;
    cr_expect(held.magnification == 4 && held.lens_radius_m == 0.018f && held.length_m == 0.35f &&
              held.fog_factor == 0.2f);
    cr_expect(held.tracking == 0.75f && held.collapsible && held.glass && held.texture_size == 0);
    Scene mounted = LOAD("'telescope': {'mount': {'to': 'left_hand'}, 'texture_size': 512}");
    cr_expect(mounted.world.telescope.tracking == 1 && !mounted.world.telescope.collapsible);
    cr_expect(mounted.rig.has_telescope && mounted.rig.mount.to == ANCHOR_LEFT_HAND);
    cr_expect_eq(mounted.world.telescope.texture_size, 512);
    cr_expect_eq(LOAD("'telescope': {'mount': {}, 'tracking': 0}").world.telescope.tracking, 0);
}

Test(keys, colours_become_linear_and_fog_takes_the_backgrounds)
{
    World world = LOAD("'background': '#FF800a', 'fog': true").world;
    expect_vector(world.background, 1, 0.21586f, 0.003035f);
    expect_vector(world.fog.color, 1, 0.21586f, 0.003035f);
    cr_expect_gt(world.fog.density, 0);
    cr_expect_eq(LOAD("'fog': false").world.fog.density, 0);
}

Test(keys, syntax_errors_name_the_line_and_column)
{
    const char *const cases[][2] = {
        {"{\n  \"version\": 1\n  \"msaa\": 4\n}", "a.json:3:3: not valid JSON"},
        {"{\r\n\"version\": 1,\r\n}", "a.json:2:13: JSON allows no comma"},
        {"\xef\xbb\xbf{\"description\": \"\xe6\xb8\xaf\", // note\n}", "a.json:1:22: JSON has no comments"},
        {"{'version': 1}", "a.json:1:2: JSON needs plain double quotes"},
        {"{\"trace\": \"C:\\poses.csv\"}", "a.json:1:14: a lone backslash"},
        {"{\"version\": 1, \"trace\": \"a\\u0000b\"}", "cannot hold \\u0000"},
        {"{\"version\n\": 1}", "a.json:1:2: this text has no closing quote"},
        {"{\"version\": 1} {}", "a.json:1:16: not valid JSON"},
        {"{\"version\": 1", "a.json:1:14: the file ends before"},
        {"{version: 1}", "a.json:1:2: JSON's only bare words"},
        {"{\"sky\": True}", "a.json:1:9: JSON's only bare words"},
        {"{\"near\": .5}", "a.json:1:10: a JSON number starts with a digit"},
        {"{\"far\": [-Infinity]}", "a.json:1:10: JSON has no NaN or Infinity"},
        {"{\"version\": 0}", "version: must be 1; found 0"},
        {"", "a.json:1:1: the file ends before"},
        {"[]", "a scene must be an object"},
        {"{}", "the key \"version\" is missing"},
        {"{\"new_key\": 0, \"version\": 2}", "version: 2 is newer than this passbench"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "a.json:1:33: more than the limit of 32 levels"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_file_refused(scratch_file("a.json", cases[i][0]), nullptr, cases[i][1]);
    Error error;
    cr_assert(file_write(scratch_path("wide.json"), "\xff\xfe{\0}\0", 6, &error));
    expect_file_refused(scratch_path("wide.json"), nullptr, "save the file as UTF-8");
}

Test(keys, wrong_values_name_their_path_and_what_is_allowed)
{
    const char *const cases[][2] = {
        {"'telescope': {'magnifcation': 2}",
         "telescope.magnifcation: unknown key \"magnifcation\"; did you mean \"magnification\"?"},
        {"'sun': {'shadows': true, 'shadows': false}", "sun.shadows: this key is repeated"},
        {"'materials': {'a': {}, 'a': {}}", "materials.a: this key is repeated"},
        {"'telescope': {'magnification': 0}", "telescope.magnification: must be a number from 0.1 to 1000; found 0"},
        {"'telescope': {'magnification': 2, 'field_of_view': 9}", "not both"},
        {"'msaa': 3", "msaa: must be a power of two from 1 to 8; found 3"},
        {"'msaa': '4'", "found \"4\""},
        {"'fog': null", "fog: must be an object, true or false; found null"},
        {"'far': 1e39", "far: must be a number from 0.01 to 10000000; found a number too big for a float"},
        {"'near': 5, 'far': 2", "far: must be beyond near"},
        {"'headset': 'quest4'", "headset: \"quest4\" is not allowed; did you mean"},
        {"'headset': {'size': [9000, 10]}", "headset.size: must be a list of 2 whole numbers from 1 to 8192"},
        {"'background': '#12345'", "background: must be a colour"},
        {"'sun': {'direction': [0, 0, 0]}", "sun.direction: a direction cannot be zero"},
        {"'objects': [{'mesh': 'box'}, {'mesh': 'spere'}]",
         "objects[1].mesh: no such mesh \"spere\"; did you mean \"sphere\"?"},
        {"'objects': [{}]", "objects[0]: the key \"mesh\" is missing"},
        {"'objects': [{'mesh': 'box', 'rotation': [0, 0, 0, 0]}]", "objects[0].rotation: a zero quaternion"},
        {"'objects': [{'mesh': 'box', 'rotation': [0, 90, 0]}]",
         "or an object with yaw, pitch and roll; found a list of 3"},
        {"'objects': [{'mesh': 'box', 'scale': [1, 1e-60, 1]}]", "other than 0"},
        {"'objects': [{'mesh': 'box', 'position': [1e999, 0, 0]}]", "too big for a float"},
        {"'objects': [{'mesh': 'box', 'scatter': {'count': 1.5}}]", "scatter.count: must be a whole number"},
        {"'objects': [{'mesh': 'box', 'scatter': {'count': 1, 'radius': [9, 2]}}]",
         "the lesser number must come first"},
        {"'objects': [{'mesh': 'box', 'material': 'oak'}], 'materials': {'oaks': {}}", "did you mean \"oaks\"?"},
        {"'objects': [{'mesh': 'box', 'first_person': true}]", "belongs in viewmodel.objects"},
        {"'trace': 'none.csv'", "none.csv: cannot read"},
        {"'shots': [{'name': '../up'}]", "shots[0].name: it names files"},
        {"'shots': [{'name': '..'}]", "shots[0].name: it names files"},
        {"'shots': [{'name': 'a'}, {'name': 'a'}]", "shots[1].name: shots[0] is also named \"a\""},
        {"'shots': [{'name': 'a', 'set': {'fog.densty': 1}}]", "shots[0].set: setting fog.densty=1: unknown key"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refused(cases[i][0], cases[i][1]);
    expect_file_refused(json_file("a.json", "{'version': 1}"), &(SceneOverrides){.scale = 5}, "limit of 8192 a side");
}

Test(keys, the_hash_follows_the_values_and_not_their_spelling)
{
    uint64_t plain = LOAD("'msaa': 4, 'fog': {'density': 0.5}").hash;
    const char *saved = "\xef\xbb\xbf{\r\n\t'fog': {'density': 5e-1},\r\n'description': 'x', 'headset': 'quest3',"
                        "'shots': [{'name': 'a'}], 'msaa': 4.0, 'version': 1}\r\n";
    Scene scene = load_file(json_file("\xe6\xb8\xaf 1.json", saved), nullptr);
    cr_expect_eq(scene.hash, plain);
    cr_expect_str_eq(scene.name, "\xe6\xb8\xaf 1");
    cr_expect_eq(LOAD("'msaa': 4", "fog.density=0.5").hash, plain);
    cr_expect_neq(LOAD("'msaa': 4, 'fog': {'density': 0.4}").hash, plain);
    cr_expect_neq(LOAD("'msaa': 4, 'far': 1").hash, LOAD("'msaa': 1, 'far': 4").hash);
}

Test(keys, a_scenes_name_cannot_climb_out_of_a_folder)
{
    cr_expect_str_eq(load_file(json_file("...json", "{'version': 1}"), nullptr).name, "_.");
}

Test(keys, shipped_scenes_are_found_by_name_and_by_path)
{
    Arena arena = {};
    size_t count;
    const char **names = scene_shipped_names(&arena, &count);
    cr_assert_gt(count, 0);
    for (size_t i = 0; i < count; i++)
        cr_expect_str_neq(names[i], "scene.schema");
    arena_free(&arena);
    Scene named = load_file("harbour", nullptr), by_path = load_file("scenes/harbour.json", nullptr);
    cr_expect(named.shipped && by_path.shipped && named.hash == by_path.hash);
    expect_file_refused("harbor", nullptr, "did you mean \"harbour\"?");
}
