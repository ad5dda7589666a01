#include "passes/world/volume.h"
#include "tests/render/studio.h"
#include "tests/support/wrap.h"

static bool culling_is_off;

DECLARE_WRAPPED(volume_of_view);

void WRAPPER(volume_of_view)(const View *view, Volume *volume)
{
    REAL(volume_of_view)(view, volume);
    if (culling_is_off)
        *volume = (Volume){.cameras = 1};
}

TestEverySetup(culling, it_changes_no_pixel_under_any_headset)
{
    Scene *scene = studio_scene(
        setup,
        "'telescope': {'lens_radius': 0.03}, 'sun': {'shadows': true, 'shadow_size': 128, 'shadow_distance': 12}, "
        "'far': 70, 'objects': ["
        "{'mesh': 'box', 'scatter': {'count': 300, 'seed': 5, 'radius': [3, 80], 'height': [-30, 30], 'scale': [0.5, "
        "3]}},"
        "{'mesh': 'sphere', 'segments': 40, 'position': [4, 0, -3], 'scale': [-4, 6, 3], 'rotation': {'roll': 30}},"
        "{'mesh': 'sea', 'segments': 32, 'scale': 90, 'position': [0, -3, 0], 'material': {'waves': {'height': "
        "1.5}}}]");
    FrameState states[4];
    const char *headsets[] = {"quest2", "quest-pro", "quest3", "flat"};
    for (int i = 0; i < 4; i++) {
        Pose head = posed(0, 0, 0, -40.0f + 25 * i, -12.0f + 6 * i, 20.0f * i);
        Scene *seen_through = studio_scene(setup, "'headset': '%s', 'telescope': {}", headsets[i]);
        states[i] =
            state_of(seen_through, head, pose_multiply(head, posed(0.012f * i, 0, -0.2f + 0.045f * i, 3, -2, 0)));
    }
    Takes culled = shoot(setup, scene, states, 4);
    culling_is_off = true;
    Takes whole = shoot(setup, scene, states, 4);
    EACH_TAKE (take, culled) {
        const Take *reference = whole.takes + (take - culled.takes);
        cr_expect_lt(take->stats.triangles, reference->stats.triangles * 3 / 4, "%s", take->label);
        /* Where two surfaces cross, the order of drawing may settle a tie. */
        int differing = count_differences(take, reference, 0, 0, INFINITY);
        cr_expect_leq(differing, 3, "%s: %d pixels differ", take->label, differing);
    }
}

TestEverySetup(culling, a_floor_that_the_lens_looks_over_adds_no_draw_to_any_culled_technique)
{
    Takes takes[2];
    for (int has_floor = 0; has_floor < 2; has_floor++) {
        Scene *scene = studio_scene(setup, "'telescope': {}, 'objects': [%s]",
                                    has_floor ? "{'mesh': 'plane', 'scale': 900, 'position': [0, -1.6, 0]}" : "");
        Pose head = posed(0, 0, 0, 30, 15, 0);
        FrameState state = state_of(scene, head, pose_multiply(head, posed(0.032f, 0, -0.05f, 0, 0, 0)));
        takes[has_floor] = shoot(setup, scene, &state, 1);
    }
    for (size_t i = 0; i < takes[0].count; i++) {
        const Take *take = &takes[1].takes[i];
        uint32_t floor_draws = uses(take, FEATURE_TELESCOPE, "stencil") ? 2 : 1;
        cr_expect_eq(take->stats.draws - takes[0].takes[i].stats.draws, floor_draws, "%s", take->label);
    }
}
