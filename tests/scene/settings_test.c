#include "tests/scene/loading.h"

#define TWO_BOXES "'objects': [{'mesh': 'box', 'position': [1, 2, 3]}, {'mesh': 'box', 'scatter': {'count': 2}}]"

Test(settings, reach_into_lists_in_either_spelling)
{
    cr_expect_eq(LOAD(TWO_BOXES, "objects[1].scatter.count=5").world.object_count, 6);
    cr_expect_eq(LOAD(TWO_BOXES, "objects.1.scatter.count=7").world.object_count, 8);
    cr_expect_eq(LOAD(TWO_BOXES, "objects[2].mesh=cone").world.object_count, 4);
    World world = LOAD(TWO_BOXES, "objects[0].position[1]=9").world;
    expect_vector(object_point(world.objects, vec3_of(0, 0, 0)), 1, 9, 3);
}

Test(settings, make_what_is_missing_and_apply_in_order)
{
    World world =
        LOAD("'sun': true", "telescope.magnification=2", "telescope.magnification=8", "sun.color=#ff0000").world;
    cr_expect(world.telescope.enabled && world.telescope.magnification == 8);
    cr_expect(world.sun.color.x > 0 && world.sun.color.y == 0);
}

Test(settings, null_removes)
{
    cr_expect_not(LOAD("'telescope': {}", "telescope=null").world.telescope.enabled);
    cr_expect_not(LOAD("", "telescope.mount=null").world.telescope.enabled);
    cr_expect_eq(LOAD(TWO_BOXES, "objects[0]=null").world.object_count, 2);
}

/* Otherwise a sweep of the magnification would measure one picture many times. */
Test(settings, a_key_drives_out_its_rival)
{
    Telescope telescope = LOAD("'telescope': {'field_of_view': 20}", "telescope.magnification=8").world.telescope;
    cr_expect(telescope.magnification == 8 && telescope.field_of_view_deg == 0);
}

Test(settings, change_one_number_of_a_named_headset)
{
    Scene scene = LOAD("'headset': 'quest2'", "headset.hz=90");
    cr_expect(scene.headset.hz == 90 && scene.headset.width == 1440);
    cr_expect_str_eq(scene.headset_name, "custom");
}

Test(settings, a_bad_one_is_named)
{
    const char *const cases[][2] = {
        {"msaa", "setting msaa: must be KEY=VALUE"},
        {"=4", "must be KEY=VALUE"},
        {"mssa=4", "did you mean \"msaa\"?"},
        {"msaa.x=4", "has no keys"},
        {"fog.density=thick", "setting fog.density=thick: must be a number"},
        {"objects.mesh=box", "a list needs an index"},
        {"objects[5].mesh=box", "no item 5 in a list of 2"},
        {"objects[99999999999].mesh=box", "a list needs an index"},
        {"objects[2]=null", "no item 2"},
        {"fog={density:1}", "not valid JSON"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_setting_refused(TWO_BOXES, cases[i][0], cases[i][1]);
    expect_setting_refused("'objects': [{'mesh': 'box', 'material': 'oak'}]", "objects[0].material.unlit=true",
                           "the scene has \"oak\" there");
}

Test(settings, a_shot_changes_only_the_keys_that_it_names)
{
    Scene scene = LOAD(
        "'fog': {}, 'telescope': {'length': 0.5}, 'shots': [{'name': 'at eye', 'time': 2.5, 'scale': 0.25,"
        "'tolerance': {'pixels': 9}, 'set': {'telescope': {'magnification': 8}, 'fog': null, 'sun.shadows': true}}]");
    cr_assert_eq(scene.shot_count, 1);
    cr_expect(scene.shots->time_s == 2.5 && scene.shots->tolerance.pixels == 9 && scene.shots->tolerance.error == 0);
    Scene shot = load_file(scene.path, &scene.shots->overrides);
    cr_expect(shot.world.telescope.magnification == 8 && shot.world.telescope.length_m == 0.5f);
    cr_expect(shot.world.fog.density == 0 && shot.world.sun.shadows && shot.display.width == 420);
}

Test(settings, so_does_an_object_under_a_dotted_name)
{
    Scene scene = LOAD(TWO_BOXES ", 'telescope': {'mount': {'position': [1, 2, 3]}}, 'shots': [{'name': 'a', 'set': {"
                                 "'telescope.mount': {'to': 'left_hand'}, 'objects[0]': {'scale': 2}}}]");
    Scene shot = load_file(scene.path, &scene.shots->overrides);
    cr_expect_neq(shot.rig.mount.to, scene.rig.mount.to);
    expect_vector(shot.rig.mount.anchor_from_eyepiece.position, 1, 2, 3);
    expect_vector(object_point(shot.world.objects, vec3_of(1, 0, 0)), 3, 2, 3);
}
