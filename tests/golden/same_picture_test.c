#include "bench/image/gate.h"
#include "bench/image/viewing.h"
#include "bench/scene/scene.h"

#include <criterion/criterion.h>

static Image golden(Arena *arena, const char *driver, const Scene *scene, const Shot *shot, const char *telescope)
{
    Image image;
    Error error;
    const char *path = arena_format(arena, "golden/%s/%s/%s.telescope-%s%s.png", driver, scene->name, shot->name,
                                    telescope, scene->world.viewmodel.enabled ? ".viewmodel-single" : "");
    cr_assert(image_read(arena, path, &image, &error), "%s", error.message);
    return image;
}

Test(shipped_goldens, portal_passes_the_gate_against_stencil_culled)
{
    static const char *const names[] = {"chart", "crowd", "harbour", "scope"};
    static const char *const drivers[] = {"lavapipe", "swiftshader"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Arena arena = {};
        Scene listed, scene;
        Error error;
        cr_assert(scene_load(&arena, names[i], &(SceneOverrides){}, &listed, &error), "%s", error.message);
        cr_expect_gt(listed.shot_count, 0);
        for (const Shot *shot = listed.shots; shot < listed.shots + listed.shot_count; shot++) {
            cr_assert(scene_load(&arena, names[i], &shot->overrides, &scene, &error), "%s", error.message);
            for (size_t driver = 0; driver < COUNT_OF(drivers); driver++) {
                GateVerdict verdict =
                    gate_judge(&arena, golden(&arena, drivers[driver], &scene, shot, "stencil-culled"),
                               golden(&arena, drivers[driver], &scene, shot, "portal"),
                               headset_viewing(&scene.headset, scene.display), (GateLimits){});
                cr_expect(verdict.passed, "%s, %s, %s: %u pixels", drivers[driver], names[i], shot->name,
                          verdict.largest.pixels);
            }
        }
        arena_free(&arena);
    }
}
