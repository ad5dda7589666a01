/* The input is a scene, then perhaps a form feed and a setting. Whatever loads must be a sound world. */
#include "bench/base/folder.h"
#include "bench/scene/json.h"
#include "bench/scene/scene.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char folder[] = "/tmp/passbench-scene-fuzzer-XXXXXX";

static void remove_folder(void)
{
    folder_remove(folder);
}

static void check_scene(const Scene *scene)
{
    Error error;
    if (!world_check(&scene->world, &error) || !scene->display.width || !scene->display.height)
        abort();
    for (size_t i = 0; i < scene->world.object_count; i++) {
        for (int row = 0; row < 3; row++) {
            if (!isfinite(glms_vec4_norm(scene->world.objects[i].anchor_from_mesh.row[row])))
                abort();
        }
    }
    for (size_t i = 0; i < scene->shot_count; i++) {
        if (strchr(scene->shots[i].name, '/'))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool started;
    if (!started && (!mkdtemp(folder) || atexit(remove_folder) != 0))
        abort();
    started = true;

    Arena arena = {};
    Error error;
    char *text = memcpy(arena_allocate(&arena, size + 1, 1), data, size);
    cJSON_Delete(json_parse((Bytes){text, size}, "input", &error));

    /* With no slash, the files that a scene names lie in the fuzzer's own folder. */
    text[size] = '\0';
    for (char *slash = text; (slash = strpbrk(slash, "/\\"));)
        *slash = '_';
    char *setting = text;
    strsep(&setting, "\f");
    SceneOverrides overrides = {.settings = (const char *const *)&setting, .setting_count = setting != nullptr};
    const char *path = arena_format(&arena, "%s/scene.json", folder);
    Scene scene;
    if (file_write(path, text, strlen(text), &error) && scene_load(&arena, path, &overrides, &scene, &error))
        check_scene(&scene);
    arena_free(&arena);
    return 0;
}
