#include "bench/base/files.h"
#include "bench/image/image.h"
#include "bench/scene/transform.h"
#include "tests/scene/loading.h"

#include <string.h>

static const vec3s origin = {{0, 0, 0}};

Test(objects, our_sines_agree_with_libm)
{
    for (int step = -7200; step <= 7200; step += 7) {
        cr_assert_float_eq(turn_of(step / 10.0).sine, sin(step * M_PI / 1800), 1e-14);
        cr_assert_float_eq(turn_of(step / 10.0).cosine, cos(step * M_PI / 1800), 1e-14);
    }
}

Test(objects, shapes_are_one_unit_across_and_face_outward)
{
    World world =
        LOAD("'objects': [{'mesh': 'box'}, {'mesh': 'sphere', 'segments': 256}, {'mesh': 'cylinder', 'segments': 256},"
             "{'mesh': 'cone', 'segments': 256}, {'mesh': 'plane'}, {'mesh': 'sea'}, {'mesh': 'sphere'}]")
            .world;
    const double volumes[] = {1, M_PI / 6, M_PI / 4, M_PI / 12, 0, 0};
    for (size_t i = 0; i < COUNT_OF(volumes); i++) {
        double volume = 0;
        vec3s least = origin, most = origin;
        for (uint32_t corner = 0; corner < world.meshes[i].index_count; corner += 3) {
            Vertex a = object_corner(&world, i, corner);
            vec3s b = object_corner(&world, i, corner + 1).position, c = object_corner(&world, i, corner + 2).position;
            vec3s front = glms_vec3_cross(glms_vec3_sub(b, a.position), glms_vec3_sub(c, a.position));
            cr_assert_gt(glms_vec3_dot(front, a.normal) / glms_vec3_norm(front), 0.99, "shape %zu", i);
            volume += glms_vec3_dot(a.position, front) / 6;
            least = glms_vec3_minv(least, glms_vec3_minv(a.position, b));
            most = glms_vec3_maxv(most, glms_vec3_maxv(a.position, b));
        }
        cr_expect_float_eq(volume, volumes[i], 1e-3, "shape %zu", i);
        float half_height = volumes[i] > 0 ? 0.5f : 0;
        expect_vector(least, -0.5f, -half_height, -0.5f);
        expect_vector(most, 0.5f, half_height, 0.5f);
    }
    cr_expect_eq(world.meshes[6].index_count / 3, 2 * 20 * 9);
}

Test(objects, are_scaled_then_turned_then_moved)
{
    World world =
        LOAD("'objects': [{'mesh': 'box', 'position': [1, 2, 3], 'scale': [1, 1, 5], 'rotation': [0, 3, 0, 3]},"
             "{'mesh': 'box', 'rotation': {'yaw': 90, 'pitch': 30, 'roll': 90}, 'scale': 2}]")
            .world;
    expect_vector(object_point(&world.objects[0], vec3_of(0, 0, -1)), -4, 2, 3);
    expect_vector(object_point(&world.objects[1], vec3_of(0, 0, -1)), -sqrtf(3), 1, 0);
    expect_vector(object_point(&world.objects[1], vec3_of(1, 0, 0)), 1, sqrtf(3), 0);
}

Test(objects, scatter_covers_its_ring_evenly)
{
    World world = LOAD("'objects': [{'mesh': 'box', 'position': [100, 7, 0],"
                       "'scatter': {'count': 20000, 'seed': 7, 'radius': [10, 30], 'scale': [1, 5]}}]")
                      .world;
    cr_assert_eq(world.object_count, 20000);
    double inner_count = 0, ahead_count = 0;
    for (const Object *object = world.objects; object < world.objects + world.object_count; object++) {
        vec3s offset = glms_vec3_sub(object_point(object, origin), vec3_of(100, 7, 0));
        float radius = glms_vec3_norm(offset), scale = object->anchor_from_mesh.row[1].y;
        cr_assert(offset.y == 0 && radius > 9.999f && radius < 30.001f && scale >= 1 && scale <= 5);
        inner_count += radius < 20;
        ahead_count += offset.z < 0 && offset.x > 0;
    }
    cr_expect_float_eq(inner_count / 20000, (400.0 - 100) / (900 - 100), 0.015);
    cr_expect_float_eq(ahead_count / 20000, 0.25, 0.015);
}

/* SplitMix64's first two outputs from a seed of zero are published, and they fix the first copy's place. */
Test(objects, scatter_follows_from_its_seed_alone)
{
    World world =
        LOAD("'objects': [{'mesh': 'box', 'scatter': {'count': 1, 'radius': [0, 10], 'arc': [0, 90]}}]").world;
    double radius = 10 * sqrt(0x0.e220a8397b1dcdafp0), bearing = M_PI / 2 * 0x0.6e789e6aa1b965f4p0;
    expect_vector(object_point(world.objects, origin), -radius * sin(bearing), 0, -radius * cos(bearing));
}

Test(objects, groups_nest_and_repeat)
{
    World world =
        LOAD("'groups': {'arm': [{'mesh': 'box', 'position': [0, 0, -1]}],"
             "'stair': [{'group': 'arm', 'repeat': {'count': 3, 'position': [0, 1, 0], 'rotation': {'yaw': 90}}}]},"
             "'objects': [{'group': 'stair', 'position': [10, 0, 0], 'scale': 2}]")
            .world;
    cr_assert_eq(world.object_count, 3);
    expect_vector(object_point(&world.objects[0], origin), 10, 0, -2);
    expect_vector(object_point(&world.objects[1], origin), 8, 2, 0);
    expect_vector(object_point(&world.objects[2], origin), 10, 4, 2);
}

Test(objects, members_inherit_from_their_group)
{
    World world = LOAD("'groups': {'body': [{'mesh': 'box'}, {'mesh': 'box', 'attach': 'body', 'first_person': false, "
                       "'material': {'metallic': 1}}]},"
                       "'objects': [{'group': 'body', 'in_lens': false}],"
                       "'viewmodel': {'objects': [{'group': 'body', 'shadow': false, 'material': {'unlit': true}}]}")
                      .world;
    const Object *objects = world.objects;
    cr_expect(objects[0].anchor == ANCHOR_WORLD && !objects[0].first_person && !objects[0].in_lens &&
              objects[0].casts_shadow);
    cr_expect(objects[2].anchor == ANCHOR_HEAD && objects[2].first_person && !objects[2].casts_shadow);
    cr_expect(objects[3].anchor == ANCHOR_BODY && !objects[3].first_person);
    cr_expect(world.materials[objects[2].material].unlit && world.materials[objects[3].material].metallic == 1);
}

Test(objects, equal_meshes_and_materials_are_shared)
{
    World world = LOAD("'materials': {'red': {'color': '#ff000080'}}, 'objects': [{'mesh': 'cone', 'material': 'red'},"
                       "{'mesh': 'cone', 'segments': 20, 'material': {'color': '#FF000080'}}, {'mesh': 'cone'}, "
                       "{'mesh': 'cone', 'material': {}}]")
                      .world;
    cr_expect(world.mesh_count == 1 && world.material_count == 2);
    cr_expect(world.materials[0].alpha_mode == ALPHA_BLEND && world.materials[1].alpha_mode == ALPHA_OPAQUE);
    expect_near(world.materials[0].color.w, 128.0 / 255);
}

Test(objects, included_files_have_their_own_folder_and_yield_to_the_scene)
{
    Error error;
    uint8_t texels[] = {1, 2, 3, 255, 5, 6, 7, 255};
    cr_assert(image_write(scratch_path("my parts/wood.png"), (Image){2, 1, (uint8_t[]){1, 2, 3, 5, 6, 7}}, &error));
    json_file(
        "my parts/a.json",
        "{'materials': {'wood': {'texture': 'wood.png', 'normal_texture': 'wood.png', 'wrap': 'clamp'}, 'paint': {}},"
        "'groups': {'crate': [{'mesh': 'box', 'material': 'wood'}, {'mesh': 'box', 'material': 'paint'}]}}");
    World world = LOAD("'include': ['my parts\\\\a.json'], 'materials': {'paint': {'unlit': true}}, 'objects': "
                       "[{'group': 'crate'}]")
                      .world;
    cr_assert(world.texture_count == 2 && world.texel_bytes == sizeof texels);
    cr_expect_arr_eq(world.texels, texels, sizeof texels);
    cr_expect(world.textures[0].srgb && !world.textures[1].srgb && world.textures[0].wrap_v == WRAP_CLAMP);
    cr_expect(world.materials[world.objects[1].material].unlit);

    json_file("b.json", "{'groups': {'crate': [{'mesh': 'bx'}]}}");
    expect_refused("'include': ['my parts/a.json', 'b.json']", "the group \"crate\" is also in");
    expect_refused("'include': ['b.json'], 'objects': [{'group': 'crate'}]",
                   "b.json: groups.crate[0].mesh: no such mesh");
}

Test(objects, bad_images_are_refused)
{
    const char *keys = "'objects': [{'mesh': 'box', 'material': {'texture': 'a.png'}}]";
    expect_refused(keys, "a.png: cannot read");
    scratch_file("a.png", "not a picture");
    expect_refused(keys, "a.png: not a readable PNG");

    Arena arena = {};
    Error error;
    Bytes png;
    cr_assert(image_write(scratch_path("a.png"), (Image){8193, 1, arena_allocate(&arena, 8193, 4)}, &error));
    expect_refused(keys, "8193x1 texels is outside the limit");
    cr_assert(image_write(scratch_path("a.png"), (Image){64, 1, arena_allocate(&arena, 64, 4)}, &error));
    cr_assert(file_read(&arena, scratch_path("a.png"), 1 << 20, &png, &error));
    cr_assert(file_write(scratch_path("a.png"), png.data, png.size - 20, &error));
    expect_refused(keys, "a.png: not a readable PNG");
    arena_free(&arena);
}

Test(objects, an_image_cut_anywhere_in_its_texels_is_refused)
{
    enum { TEXEL_BYTES = 8 * 8 * 3, TGA_HEADER = 18, BMP_HEADER = 54 };
    const struct {
        size_t size;
        uint8_t bytes[BMP_HEADER + TEXEL_BYTES];
    } files[] = {
        {TGA_HEADER + TEXEL_BYTES, {[2] = 2, [12] = 8, [14] = 8, [16] = 24}},
        {TGA_HEADER + 4, {[2] = 10, [12] = 8, [14] = 8, [16] = 24, [TGA_HEADER] = 0x80 + 63}}, /* one run */
        {BMP_HEADER + TEXEL_BYTES, {'B', 'M', [10] = BMP_HEADER, [14] = 40, [18] = 8, [22] = 8, [26] = 1, [28] = 24}},
    };
    const char *keys = "'objects': [{'mesh': 'box', 'material': {'texture': 'image'}}]";
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Error error;
        cr_assert(file_write(scratch_path("image"), files[i].bytes, files[i].size, &error));
        cr_expect_eq(LOAD(keys).world.texel_bytes, (size_t)8 * 8 * 4);
        for (size_t cut = 1; cut + TGA_HEADER < files[i].size && cut < TEXEL_BYTES; cut += 19) {
            cr_assert(file_write(scratch_path("image"), files[i].bytes, files[i].size - cut, &error));
            expect_refused(keys, "cut short");
        }
    }
}

Test(objects, runaway_groups_are_refused)
{
    expect_refused("'groups': {'a': [{'group': 'b'}], 'b': [{'group': 'a'}]}, 'objects': [{'group': 'a'}]",
                   "groups.b[0].group: the group \"a\" holds itself");
    expect_refused("'groups': {'a': [{'mesh': 'box', 'repeat': {'count': 2000}}]}, 'objects': [{'group': 'a', "
                   "'scatter': {'count': 1001}}]",
                   "objects[0]: 2002000 objects are more than the limit of 2000000");
    expect_refused("'objects': [{'mesh': 'sphere', 'segments': 256, 'scatter': {'count': 100000}}]",
                   "placed triangles");
    expect_refused("'groups': {'a': [{'mesh': 'box', 'scale': 1e6}]}, 'objects': [{'group': 'a', 'scale': 1e6}]",
                   "groups.a[0]: it ends up");
    World world = LOAD("'groups': {'none': []}, 'objects': [{'group': 'none', 'scatter': {'count': 2000000}, 'repeat': "
                       "{'count': 2000000}}]")
                      .world;
    cr_expect_eq(world.object_count, 0);
}

Test(objects, the_depth_limit_holds_in_whatever_order_groups_are_met)
{
    Arena arena = {};
    const char *groups = "'g0': [{'mesh': 'box'}]";
    for (int i = 1; i <= 32; i++)
        groups = arena_format(&arena, "%s, 'g%d': [{'group': 'g%d'}]", groups, i, i - 1);
    cr_expect_eq(LOAD(arena_format(&arena, "'groups': {%s}, 'objects': [{'group': 'g31'}]", groups)).world.object_count,
                 1);
    expect_refused(arena_format(&arena, "'groups': {%s}, 'objects': [{'group': 'g32'}]", groups), "nest deeper");
    expect_refused(arena_format(&arena, "'groups': {%s}, 'objects': [{'group': 'g20'}, {'group': 'g32'}]", groups),
                   "nest deeper");
    arena_free(&arena);
}
