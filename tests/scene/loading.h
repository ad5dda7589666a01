/* Scenes for tests, written with ' for ", which keeps them readable in C. */
#pragma once

#include "bench/scene/scene.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>

/* Writes the text, with its quotes put right, and returns the path. */
const char *json_file(const char *name, const char *text);

/* Each takes the keys after `version`, then settings. */
#define LOAD(keys, ...) load_keys(keys, (const char *[]){"version=1", __VA_ARGS__ __VA_OPT__(, ) nullptr})
Scene load_keys(const char *keys, const char **settings);

Scene load_file(const char *path, const SceneOverrides *overrides);

/* The scene must be refused as bad input, with `expected` in the message. */
void expect_file_refused(const char *path, const SceneOverrides *overrides, const char *expected);
void expect_refused(const char *keys, const char *expected);
void expect_setting_refused(const char *keys, const char *setting, const char *expected);

vec3s object_point(const Object *object, vec3s point);

/* The corner of an object's mesh at that place in its index list. */
Vertex object_corner(const World *world, size_t object, uint32_t corner);

#define expect_near(actual, expected) \
    cr_expect_float_eq(actual, expected, 1e-4, "%g is not %g", (double)(actual), (double)(expected))
#define expect_vector(actual, x, y, z) expect_vector_at(__LINE__, actual, vec3_of(x, y, z))
void expect_vector_at(int line, vec3s actual, vec3s expected);
