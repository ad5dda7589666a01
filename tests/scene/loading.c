#include "tests/scene/loading.h"

#include <string.h>

static Arena arena;

const char *json_file(const char *name, const char *text)
{
    char *json = arena_format(&arena, "%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return scratch_file(name, json);
}

static const char *scene_with(const char *keys)
{
    return json_file("scene.json", arena_format(&arena, "{'version': 1%s%s}", keys[0] ? ", " : "", keys));
}

Scene load_file(const char *path, const SceneOverrides *overrides)
{
    Scene scene;
    Error error;
    cr_assert(scene_load(&arena, path, overrides, &scene, &error), "%s", error.message);
    cr_assert(world_check(&scene.world, &error), "%s", error.message);
    return scene;
}

Scene load_keys(const char *keys, const char **settings)
{
    SceneOverrides overrides = {.settings = settings};
    while (settings[overrides.setting_count])
        overrides.setting_count++;
    return load_file(scene_with(keys), &overrides);
}

void expect_file_refused(const char *path, const SceneOverrides *overrides, const char *expected)
{
    Scene scene;
    Error error;
    cr_assert_not(scene_load(&arena, path, overrides, &scene, &error), "loaded, in place of: %s", expected);
    cr_expect_eq(error.kind, ERROR_INPUT);
    cr_expect(strstr(error.message, expected), "\"%s\" lacks \"%s\"", error.message, expected);
}

void expect_refused(const char *keys, const char *expected)
{
    expect_file_refused(scene_with(keys), nullptr, expected);
}

void expect_setting_refused(const char *keys, const char *setting, const char *expected)
{
    expect_file_refused(scene_with(keys), &(SceneOverrides){.settings = &setting, .setting_count = 1}, expected);
}

vec3s object_point(const Object *object, vec3s point)
{
    return glms_mat4_mulv3(affine_matrix(object->anchor_from_mesh), point, 1);
}

Vertex object_corner(const World *world, size_t object, uint32_t corner)
{
    const Mesh *mesh = &world->meshes[world->objects[object].mesh];
    Vertex vertex = world->vertices[mesh->first_vertex + world->indices[mesh->first_index + corner]];
    vertex.position = object_point(&world->objects[object], vertex.position);
    return vertex;
}

void expect_vector_at(int line, vec3s actual, vec3s expected)
{
    cr_expect(glms_vec3_distance(actual, expected) < 1e-4f, "line %d: (%g, %g, %g) is not (%g, %g, %g)", line, actual.x,
              actual.y, actual.z, expected.x, expected.y, expected.z);
}
