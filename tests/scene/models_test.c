#include "bench/base/files.h"
#include "bench/image/image.h"
#include "tests/scene/loading.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#define PLACE_GLTF "'objects': [{'mesh': 'm.gltf'}]"
#define PLACE_OBJ "'objects': [{'mesh': 'm.obj'}]"
#define ONE_NODE "'nodes': [{'mesh': 0}]"
#define PLAIN_MESH "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]"
#define FULL_MESH \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'COLOR_0': 0}, 'material': 0}]}]"
#define SKINNED_MESH "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'WEIGHTS_0': 2, 'JOINTS_0': 3}}]}]"
#define TRIANGLE_OBJ "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 0.75\nusemtl paint\nf 1/1 2/2 3/3\n"

static Arena arena;

static void write_image(const char *name)
{
    Error error;
    cr_assert(image_write(scratch_path(name), (Image){1, 1, (uint8_t[]){9, 8, 7}}, &error));
}

/* A triangle with corners on the three axes. Accessors: 0 positions, 1 texture coordinates, 2 weights, 3 joints,
 * 4 two inverse bind matrices, 5 indices of which the last is out of range, 6 integer texture coordinates. */
static void write_gltf(const char *keys)
{
    const struct {
        float positions[9], uvs[6], weights[12], matrices[32];
        uint8_t joints[12], indices[8];
    } data = {{1, 0, 0, 0, 1, 0, 0, 0, 1},
              {0, 0, 1, 0, 0, 0.25f},
              {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
              {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1},
              {0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
              {0, 1, 2, 0, 1, 9}};
    Error error;
    cr_assert(file_write(scratch_path("m 1.bin"), &data, sizeof data, &error));
    json_file(
        "m.gltf",
        arena_format(
            &arena,
            "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
            "'buffers': [{'uri': 'm%%201.bin', 'byteLength': %zu}], 'bufferViews': [{'buffer': 0, 'byteLength': %zu}],"
            "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
            "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'},"
            "{'bufferView': 0, 'byteOffset': 60, 'componentType': 5126, 'count': 3, 'type': 'VEC4'},"
            "{'bufferView': 0, 'byteOffset': 236, 'componentType': 5121, 'count': 3, 'type': 'VEC4'},"
            "{'bufferView': 0, 'byteOffset': 108, 'componentType': 5126, 'count': 2, 'type': 'MAT4'},"
            "{'bufferView': 0, 'byteOffset': 248, 'componentType': 5121, 'count': 6, 'type': 'SCALAR'},"
            "{'bufferView': 0, 'componentType': 5123, 'normalized': true, 'count': 3, 'type': 'VEC2'}], %s}",
            sizeof data, sizeof data, keys));
}

static World load_model(const char *path)
{
    if (access(path, R_OK) != 0)
        cr_skip_test("%s is absent", path);
    return LOAD("", arena_format(&arena, "objects[0].mesh=%s", path)).world;
}

Test(models, nodes_compose_and_share_their_mesh)
{
    write_gltf(PLAIN_MESH
               ", 'nodes': [{'translation': [0, 5, 0], 'children': [1, 2]}, {'mesh': 0, 'scale': [-2, 1, 1]},"
               "{'mesh': 0, 'rotation': [0, 0.70710678, 0, 0.70710678]}]");
    World world = LOAD("'objects': [{'mesh': 'm.gltf', 'position': [0, 0, -3]}, {'mesh': './m.gltf'}]").world;
    cr_assert(world.object_count == 4 && world.mesh_count == 1 && world.material_count == 1);
    expect_vector(object_corner(&world, 0, 0).position, -2, 5, -3);
    expect_vector(object_corner(&world, 1, 0).position, 0, 5, -4);
    float third = sqrtf(1.0f / 3);
    expect_vector(world.vertices[0].normal, third, third, third);
}

Test(models, gltf_materials_samplers_and_colours_carry_over)
{
    write_image("a b.png");
    write_gltf(
        ONE_NODE
        ", " FULL_MESH ", 'images': [{'uri': 'a%20b.png'}], 'textures': [{'source': 0, 'sampler': 0}],"
        "'samplers': [{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728}], 'extensionsUsed': ['KHR_materials_unlit'],"
        "'materials': [{'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true, 'emissiveFactor': [0, 0.5, 0],"
        "'extensions': {'KHR_materials_unlit': {}}, 'pbrMetallicRoughness': {'baseColorFactor': [0.5, 1, 1, 0.75],"
        "'roughnessFactor': 0.25, 'baseColorTexture': {'index': 0}}}]");
    Scene scene = LOAD(PLACE_GLTF);
    Material material = scene.world.materials[0];
    cr_expect(material.alpha_mode == ALPHA_MASK && material.alpha_cutoff == 0.25f && material.double_sided &&
              material.unlit);
    cr_expect(material.color.x == 0.5f && material.color.w == 0.75f && material.emissive.y == 0.5f);
    cr_expect(material.metallic == 1 && material.roughness == 0.25f);
    Texture texture = scene.world.textures[material.textures[TEXTURE_COLOR]];
    cr_expect(texture.wrap_u == WRAP_CLAMP && texture.wrap_v == WRAP_MIRROR && texture.nearest && texture.srgb);
    cr_expect_eq(scene.world.texels[0], 9);
    Vertex vertex = object_corner(&scene.world, 0, 2);
    cr_expect(vertex.uv.x == 0 && vertex.uv.y == 0.25f);
    cr_expect_arr_eq(vertex.color, ((uint8_t[]){0, 0, 255, 255}), 4);
    cr_expect_eq(scene.note_count, 0);
}

/* The extension's own formula: offset + rotation * scale * uv, where a quarter turn takes +u to -v. */
Test(models, a_texture_transform_moves_the_coordinates)
{
    write_image("a.png");
    write_gltf(
        ONE_NODE
        ", " FULL_MESH ", 'images': [{'uri': 'a.png'}], 'textures': [{'source': 0}],"
        "'extensionsUsed': ['KHR_texture_transform'], 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': "
        "{'index': 0,"
        "'extensions': {'KHR_texture_transform': {'offset': [0.1, 0.2], 'rotation': 1.5707963, 'scale': [2, 8]}}}}}]");
    World world = LOAD(PLACE_GLTF).world;
    const float expected[3][2] = {{0.1f, 0.2f}, {0.1f, -1.8f}, {2.1f, 0.2f}};
    for (uint32_t i = 0; i < 3; i++) {
        expect_near(object_corner(&world, 0, i).uv.x, expected[i][0]);
        expect_near(object_corner(&world, 0, i).uv.y, expected[i][1]);
    }
}

/* The skeleton is doubled in size, its second joint is posed far away, and glTF ignores the mesh's own node. */
Test(models, a_skinned_mesh_shows_in_its_bind_pose)
{
    write_gltf(
        SKINNED_MESH
        ","
        "'skins': [{'joints': [2, 3], 'inverseBindMatrices': 4}], 'nodes': [{'scale': [2, 2, 2], 'children': [1, 2]},"
        "{'mesh': 0, 'skin': 0, 'translation': [50, 0, 0]}, {'translation': [0, 1, 0], 'children': [3]}, "
        "{'translation': [7, 7, 7]}]");
    World world = LOAD(PLACE_GLTF).world;
    expect_vector(object_corner(&world, 0, 0).position, 2, 0, 0);
    expect_vector(object_corner(&world, 0, 1).position, 0, 2, 0);
}

Test(models, morph_targets_rest_at_their_weights)
{
    write_gltf(ONE_NODE ", 'meshes': [{'weights': [0.5], 'primitives': [{'attributes': {'POSITION': 0}, 'targets': "
                        "[{'POSITION': 0}]}]}]");
    World world = LOAD(PLACE_GLTF).world;
    expect_vector(object_corner(&world, 0, 0).position, 1.5f, 0, 0);
}

Test(models, what_would_be_drawn_wrong_is_refused)
{
    const char *const cases[][2] = {
        {ONE_NODE ", " PLAIN_MESH ", 'extensionsRequired': ['EXT_meshopt_compression']",
         "m.gltf: it needs the glTF extension EXT_meshopt_compression"},
        {ONE_NODE ", " PLAIN_MESH ", 'extensionsUsed': ['EXT_mesh_gpu_instancing']", "EXT_mesh_gpu_instancing"},
        {ONE_NODE ", 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 5}]}]",
         "out-of-range indices"},
        {ONE_NODE ", 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 6}}]}]",
         "TEXCOORD_0 is stored as integers"},
        {ONE_NODE ", 'meshes': [{'primitives': [{'attributes': {'POSITION': 1}}]}]", "POSITION is not a VEC3"},
        {ONE_NODE ", 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 0}]}]", "no triangles"},
        {ONE_NODE ", " PLAIN_MESH ", 'skins': [{'joints': [0]}]", "without inverseBindMatrices"},
        {SKINNED_MESH ", 'skins': [{'joints': [4, 5], 'inverseBindMatrices': 4}], 'nodes': [{'children': [1, 2, 3]},"
                      "{'mesh': 0, 'skin': 0}, {'name': 'hip'}, {'scale': [2, 2, 2], 'children': [4]}, {'name': 'hip', "
                      "'children': [5]}, {}]",
         "the joint \"hip\" shares its name"},
        {SKINNED_MESH
         ", 'skins': [{'joints': [3, 4], 'inverseBindMatrices': 4}, {'joints': [5, 6], 'inverseBindMatrices': 4}],"
         "'nodes': [{'children': [1, 2, 3, 4, 5, 6]}, {'mesh': 0, 'skin': 0}, {'mesh': 0, 'skin': 1}, {}, {}, {}, {}]",
         "is placed with different skins"},
        {ONE_NODE ", 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 4, 'mode': 6}]}]",
         "under three vertices"},
        {ONE_NODE ", " FULL_MESH ", 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0,"
                  "'extensions': {'KHR_texture_transform': {'texCoord': 1}}}}}]",
         "from texCoord 0 to 1"},
        {PLAIN_MESH ", 'nodes': [{'children': [1]}, {'children': [0]}]", "form a loop"},
        {PLAIN_MESH ", 'nodes': [{'children': [1, 1]}, {'mesh': 0}]", "node 1 has two parents"},
        {PLAIN_MESH ", 'nodes': [{'mesh': 0, 'scale': [1e30, 1, 1]}]", "far too large"},
        {ONE_NODE ", " FULL_MESH ", 'images': [{'uri': 'gone.png'}], 'textures': [{'source': 0}],"
                  "'materials': [{'normalTexture': {'index': 0}}]",
         "gone.png: cannot read"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_gltf(cases[i][0]);
        expect_refused(PLACE_GLTF, cases[i][1]);
    }
}

Test(models, files_that_are_no_models_are_refused)
{
    const char *const cases[][2] = {
        {"glTF\2", "m.gltf: it is cut short"},
        {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"{'asset': {'version': '1.0'}}", "not glTF 2"},
        {"{'asset': {'version': '2.0'}, 'accessors': [{'count': 0}]}", "an accessor is empty"},
        {"{'asset': {'version': '2.0'}, 'accessors': [{'count': 4e9, 'type': 'VEC3', 'componentType': "
         "5126}], " PLAIN_MESH "}",
         "limit of 20000000 triangles"},
        {"{'asset': {'version': '2.0'}, 'accessors': [{'count': 20000003}], 'meshes': [{'primitives': [{'indices': 0, "
         "'mode': 5}]}]}",
         "limit of 20000000 triangles"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_file("m.gltf", cases[i][0]);
        expect_refused(PLACE_GLTF, cases[i][1]);
    }
    expect_refused("'objects': [{'mesh': 'ship.blend'}]",
                   "ship.blend: a model must be a .gltf, .glb, .fbx or .obj file");
}

Test(models, a_buffer_past_the_limit_is_named_as_that)
{
    write_gltf(ONE_NODE ", " PLAIN_MESH);
    cr_assert_eq(truncate(scratch_path("m 1.bin"), 513 << 20), 0);
    expect_refused(PLACE_GLTF, "m 1.bin: larger than the limit of 512 MiB");
}

Test(models, what_is_left_out_is_noted)
{
    write_gltf(ONE_NODE ", " PLAIN_MESH ", 'extensionsUsed': ['KHR_materials_clearcoat']");
    Scene scene = LOAD(PLACE_GLTF);
    cr_assert_eq(scene.note_count, 1);
    cr_expect(strstr(scene.notes[0], "m.gltf: drawn without the glTF extension KHR_materials_clearcoat"));
}

Test(models, an_obj_from_windows_keeps_its_material_and_texture)
{
    write_image("wood.png");
    scratch_file("my.mtl", "\xef\xbb\xbfnewmtl paint\r\nKd 0.1 0.1 0.1\r\nd 0.5\r\nmap_Kd C:\\art\\wood.png\r\n");
    scratch_file("m.obj", "\xef\xbb\xbfmtllib my.mtl\r\n" TRIANGLE_OBJ);
    Scene scene = LOAD(PLACE_OBJ);
    Material material = scene.world.materials[0];
    cr_expect(material.color.x == 1 && material.color.w == 0.5f && material.alpha_mode == ALPHA_BLEND);
    cr_expect_eq(material.textures[TEXTURE_COLOR], 0);
    cr_expect_eq(object_corner(&scene.world, 0, 2).uv.y, 0.25f);
    expect_vector(object_corner(&scene.world, 0, 2).normal, 0, 0, 1);

    scratch_file("my.mtl", "newmtl paint\nKd 0.1 0.2 0.3\n");
    Scene changed = LOAD(PLACE_OBJ);
    expect_vector(glms_vec3(changed.world.materials[0].color), 0.1f, 0.2f, 0.3f);
    cr_expect_neq(changed.hash, scene.hash);
}

Test(models, an_obj_written_by_hand_loses_no_line)
{
    scratch_file("m.obj", "v 0 0 0\n  v .5 -.25 0 # indented\n\tv 0 1 \\\n 0\nv 0 0 1\r\nf 1 2 3 # front\n f 1 3 4");
    World world = LOAD(PLACE_OBJ).world;
    cr_expect_eq(world.index_count, 6);
    expect_vector(object_corner(&world, 0, 1).position, 0.5f, -0.25f, 0);
    expect_vector(object_corner(&world, 0, 5).position, 0, 0, 1);
    scratch_file("m.obj", "v 0 0 0\r\nv 1 0\r\nv 0 1 0\nv 0 0 1\nf 1 2 3\n");
    expect_refused(PLACE_OBJ, "m.obj: line 2: a vertex must be x y z");
}

Test(models, a_lost_material_file_is_refused_unless_the_scene_gives_a_material)
{
    scratch_file("m.obj", "mtllib lost.mtl\n" TRIANGLE_OBJ);
    expect_refused(PLACE_OBJ, "m.obj: cannot read its material file lost.mtl");
    cr_expect(LOAD(PLACE_OBJ, "objects[0].material.unlit=true").world.materials[0].unlit);
}

/* As 3ds Max writes it: inches, with Z up and -Y to the front. */
Test(models, fbx_comes_in_metres_with_y_up)
{
    json_file("m.fbx",
              "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
              "GlobalSettings: {\nProperties70: {\n"
              "P: 'UpAxis', 'int', 'Integer', '', 2\nP: 'UpAxisSign', 'int', 'Integer', '', 1\n"
              "P: 'FrontAxis', 'int', 'Integer', '', 1\nP: 'FrontAxisSign', 'int', 'Integer', '', -1\n"
              "P: 'UnitScaleFactor', 'double', 'Number', '', 2.54\n}\n}\n"
              "Objects: {\nGeometry: 1, 'Geometry::g', 'Mesh' {\nVertices: *9 {\na: 100,0,0,0,100,0,0,0,100\n}\n"
              "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, 'Model::m', 'Mesh' {\nVersion: 232\n}\n}\n"
              "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\n}\n");
    World world = LOAD("'objects': [{'mesh': 'm.fbx'}]").world;
    expect_vector(object_corner(&world, 0, 0).position, 2.54f, 0, 0);
    expect_vector(object_corner(&world, 0, 1).position, 0, 0, -2.54f);
    expect_vector(object_corner(&world, 0, 2).position, 0, 2.54f, 0);
}

Test(models, an_fbx_box_with_an_embedded_texture_is_welded)
{
    World world = load_model("/usr/share/assimp/models/FBX/embedded_ascii/box.FBX");
    cr_expect(world.texture_count == 1 && world.index_count == 36 && world.vertex_count == 24);
}

/* Khronos' sample says that the yellow square is at the top left, and shows the top left of the texture. */
Test(models, khronos_textures_are_the_right_way_up)
{
    char *path = arena_allocate(&arena, PATH_MAX, 1);
    cr_assert(realpath(sample_path("gltf/TextureCoordinateTest.glb"), path));
    World world = load_model(path);
    size_t yellow_count = 0;
    for (size_t i = 0; i < world.object_count; i++) {
        vec4s color = world.materials[world.objects[i].material].color;
        if (color.x < 0.5f || color.y < 0.5f)
            continue;
        Vertex vertex = object_corner(&world, i, 0);
        cr_expect(vertex.position.x < 0 && vertex.position.y > 0 && vertex.uv.x < 0.5f && vertex.uv.y < 0.5f);
        yellow_count++;
    }
    cr_expect_eq(yellow_count, 1);
}
