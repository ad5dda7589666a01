#include "bench/base/text.h"
#include "bench/cli/scene_options.h"

#include <inttypes.h>

static void print_world(const World *world)
{
    uint64_t triangle_count = 0;
    size_t first_person_count = 0;
    for (const Object *object = world->objects; object < world->objects + world->object_count; object++) {
        triangle_count += world->meshes[object->mesh].index_count / 3;
        first_person_count += object->first_person;
    }
    printf("objects    %zu, of which %zu first-person\n", world->object_count, first_person_count);
    printf("triangles  %" PRIu64 " placed, %zu stored\n", triangle_count, world->index_count / 3);
    printf("meshes     %zu, with %zu vertices\n", world->mesh_count, world->vertex_count);
    printf("materials  %zu\n", world->material_count);
    printf("textures   %zu, %.1f MiB\n", world->texture_count, (double)world->texel_bytes / (1 << 20));
}

static bool run(const Arguments *arguments, Error *error)
{
    Scene scene;
    if (!scene_from(arguments, &scene, error))
        return false;
    Replay replay = scene_replay(&scene);
    printf("display    %s, %u x %ux%u, %g Hz, MSAA %u\n", scene.headset_name, scene.display.view_count,
           scene.display.width, scene.display.height, scene.headset.hz, scene.display.msaa);
    print_world(&scene.world);
    printf("frames     %u\n", replay_frame_count(&replay));
    for (size_t i = 0; i < scene.shot_count; i++)
        text_print(stdout, "shot       %s, at %g s\n", scene.shots[i].name, scene.shots[i].time_s);
    printf("hash       %016" PRIx64 "\n", scene.hash);
    return true;
}

const Command command_scene_info = {
    .name = "scene info",
    .operands = "SCENE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Check a scene and count what it holds, with no GPU",
    .options = {scene_options},
    .examples = "passbench scene info harbour\n"
                "passbench scene info scene.json --set 'objects[0].scatter.count=500'\n",
    .run = run,
};
