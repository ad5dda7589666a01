#include "bench/live/panel.h"
#include "bench/live/wrist.h"
#include "bench/scene/scene.h"

#include <criterion/criterion.h>
#include <string.h>

static uint8_t texels[PANEL_BYTES];

static const uint8_t *texel(int x, int y)
{
    return texels + 4 * (y * PANEL_WIDTH + x);
}

/* The longest run of green, or of red, in any row. */
static int longest_bar(bool green)
{
    int longest = 0;
    for (int y = 0; y < PANEL_HEIGHT; y++) {
        for (int x = 0, run = 0; x < PANEL_WIDTH; x++) {
            run = texel(x, y)[green] > texel(x, y)[!green] + 100 ? run + 1 : 0;
            longest = run > longest ? run : longest;
        }
    }
    return longest;
}

Test(panel, a_bar_grows_with_the_time_and_turns_red_past_the_budget)
{
    panel_paint(&(PanelReading){.gpu_ms = 12, .budget_ms = 12, .zoom = 1}, texels);
    int whole = longest_bar(true);
    cr_assert_eq(longest_bar(false), 0);
    panel_paint(&(PanelReading){.cpu_ms = 6, .budget_ms = 12, .zoom = 1}, texels);
    cr_assert_eq(2 * longest_bar(true), whole);
    panel_paint(&(PanelReading){.gpu_ms = 12.1, .budget_ms = 12, .zoom = 1}, texels);
    cr_assert_eq(longest_bar(false), whole);
}

Test(panel, every_technique_and_a_whole_day_of_slow_frames_fit)
{
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        for (uint32_t technique = 0; technique < technique_count(feature); technique++) {
            PanelReading reading = {.gpu_ms = 9999, .budget_ms = 100, .frames = 4e6, .missed = 4e6, .zoom = 0.25f};
            reading.techniques.of[feature] = technique;
            panel_paint(&reading, texels);
            for (int y = 0; y < PANEL_HEIGHT; y++)
                for (int x = PANEL_WIDTH - 4 * PANEL_DOT; x < PANEL_WIDTH; x++)
                    cr_assert(memcmp(texel(x, y), texel(0, 0), 4) == 0, "ink in the margin at %d,%d", x, y);
        }
    }
}

Test(panel, reads_left_to_right_on_a_wrist_held_like_a_watch)
{
    Arena arena = {};
    World world = {.near_m = 0.01f, .far_m = 100};
    wrist_add_panel(&arena, &world);
    Error error;
    cr_assert(world_check(&world, &error), "%s", error.message);

    /* The forearm lies across the view with the hand to the right, and the back of the hand faces the eyes. */
    Pose grip = {{{-0.5f, 0.5f, 0.5f, 0.5f}}, {{0, 0, -0.4f}}};
    mat4s placed = glms_mat4_mul(pose_matrix(grip), affine_matrix(world.objects[0].anchor_from_mesh));
    for (const Vertex *corner = world.vertices; corner < world.vertices + 4; corner++) {
        vec3s seen = glms_mat4_mulv3(placed, corner->position, 1);
        cr_assert_float_eq(seen.x, -0.21 + 0.16 * corner->uv.x, 1e-5);
        cr_assert_float_eq(seen.y, 0.04 - 0.08 * corner->uv.y, 1e-5);
        cr_assert_gt(seen.z, grip.position.z);
    }
    arena_free(&arena);
}

Test(panel, stands_clear_of_a_thick_sleeve)
{
    Arena arena = {};
    Scene scene;
    Error error;
    const char *sleeve = "viewmodel.objects=[{\"mesh\": \"box\", \"attach\": \"left_hand\", \"scale\": [0.2, 1, 0.2]}]";
    cr_assert(scene_load(&arena, "tests/live/range.json", &(SceneOverrides){.settings = &sleeve, .setting_count = 1},
                         &scene, &error),
              "%s", error.message);
    wrist_add_panel(&arena, &scene.world);
    cr_assert_float_eq(scene.world.objects[scene.world.object_count - 1].anchor_from_mesh.row[0].w, -0.105, 1e-5);
    arena_free(&arena);
}
