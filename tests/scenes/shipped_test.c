/* The shipped scenes are what docs/shipped-scenes.md says, checked from their geometry and traces with no GPU. */
#include "bench/scene/scene.h"

#include <criterion/criterion.h>
#include <string.h>

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(shipped, .fini = free_arena);

static Scene load(const char *name, const SceneOverrides *overrides)
{
    Scene scene;
    Error error = {};
    cr_assert(scene_load(&arena, name, overrides, &scene, &error), "%s", error.message);
    return scene;
}

static FrameState state_of_shot(const Scene *scene, const char *name)
{
    for (size_t i = 0; i < scene->shot_count; i++)
        if (strcmp(scene->shots[i].name, name) == 0)
            return scene_frame_at(scene, scene->shots[i].time_s);
    cr_assert_fail("%s has no shot named %s", scene->name, name);
    return (FrameState){};
}

static FrameState *all_frames(const Scene *scene, uint32_t *count)
{
    Replay replay = scene_replay(scene);
    *count = replay_frame_count(&replay);
    uint32_t *frames = ARENA_NEW(&arena, uint32_t, *count);
    for (uint32_t i = 0; i < *count; i++)
        frames[i] = i;
    FrameState *states = ARENA_NEW(&arena, FrameState, *count);
    replay_frames(&replay, frames, *count, states);
    return states;
}

static bool sees(Eye eye, vec3s point)
{
    vec3s seen = pose_point(pose_inverse(eye.pose), point);
    float depth = -seen.z;
    return depth > 0 && seen.x >= -eye.fov.left * depth && seen.x <= eye.fov.right * depth &&
           seen.y >= -eye.fov.down * depth && seen.y <= eye.fov.up * depth;
}

typedef struct {
    vec3s corners[3];
} Triangle;

/* Those that move with an anchor, in its space. */
static Triangle *triangles_of(const World *world, Anchor anchor, size_t *count)
{
    Triangle *triangles = nullptr;
    *count = 0;
    for (const Object *object = world->objects; object < world->objects + world->object_count; object++) {
        const Mesh *mesh = &world->meshes[object->mesh];
        mat4s anchor_from_mesh = affine_matrix(object->anchor_from_mesh);
        for (uint32_t first = 0; object->anchor == anchor && first < mesh->index_count; first += 3) {
            Triangle triangle;
            for (uint32_t i = 0; i < 3; i++) {
                uint32_t vertex = mesh->first_vertex + world->indices[mesh->first_index + first + i];
                triangle.corners[i] = glms_mat4_mulv3(anchor_from_mesh, world->vertices[vertex].position, 1);
            }
            ARENA_APPEND(&arena, triangles, *count, triangle);
        }
    }
    return triangles;
}

/* The left or only eye, in an anchor's space. */
static Eye eye_in(const FrameState *state, Anchor anchor)
{
    Eye eye = state->eyes[EYE_LEFT];
    if (anchor != ANCHOR_WORLD)
        eye.pose = pose_multiply(pose_inverse(state->anchors[anchor]), eye.pose);
    return eye;
}

static size_t count_seen(Eye eye, const Triangle *triangles, size_t count)
{
    size_t seen = 0;
    for (const Triangle *at = triangles; at < triangles + count; at++)
        seen += sees(eye, at->corners[0]) || sees(eye, at->corners[1]) || sees(eye, at->corners[2]);
    return seen;
}

/* To the first thing that a ray meets in the world. */
static float distance_along(const Scene *scene, vec3s origin, vec3s direction)
{
    size_t count;
    Triangle *triangles = triangles_of(&scene->world, ANCHOR_WORLD, &count);
    float nearest_m = INFINITY, distance_m;
    for (Triangle *at = triangles; at < triangles + count; at++)
        if (glm_ray_triangle(origin.raw, direction.raw, at->corners[0].raw, at->corners[1].raw, at->corners[2].raw,
                             &distance_m))
            nearest_m = fminf(nearest_m, distance_m);
    return nearest_m;
}

Test(shipped, every_scene_loads_with_shots_inside_its_trace)
{
    size_t count;
    const char **names = scene_shipped_names(&arena, &count);
    cr_assert_geq(count, 5);
    for (size_t i = 0; i < count; i++) {
        Scene scene = load(names[i], nullptr);
        Replay replay = scene_replay(&scene);
        cr_expect_eq(scene.note_count + scene.trace.note_count, 0, "%s is not loaded as it stands", names[i]);
        cr_expect_geq(scene.shot_count, 2, "%s", names[i]);
        for (const Shot *shot = scene.shots; shot < scene.shots + scene.shot_count; shot++)
            cr_expect_lt(shot->time_s * scene.headset.hz, replay_frame_count(&replay), "%s %s", names[i], shot->name);
    }
}

Test(shipped, shots_show_the_lens_where_their_names_say)
{
    static const char *const names[] = {"harbour", "scope", "crowd"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Scene scene = load(names[i], nullptr);
        FrameState near = state_of_shot(&scene, "at-eye"), far = state_of_shot(&scene, "arms-length");
        cr_expect_eq(telescope_use(&near), TELESCOPE_AT_EYE, "%s", names[i]);
        cr_expect_eq(telescope_use(&far), TELESCOPE_IN_HAND, "%s", names[i]);
        for (int eye = 0; eye < EYE_COUNT; eye++)
            cr_expect(sees(far.eyes[eye], far.telescope.eyepiece.position), "%s", names[i]);
    }
    Scene harbour = load("harbour", nullptr);
    FrameState shut = state_of_shot(&harbour, "shut");
    cr_expect_eq(telescope_use(&shut), TELESCOPE_SHUT);
    cr_expect(sees(shut.eyes[EYE_LEFT], shut.anchors[ANCHOR_RIGHT_HAND].position));
}

Test(shipped, traces_spend_a_good_share_at_the_eye_and_in_the_hand)
{
    static const char *const names[] = {"harbour", "scope", "crowd"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Scene scene = load(names[i], nullptr);
        uint32_t count, uses[TELESCOPE_USE_COUNT] = {};
        const FrameState *states = all_frames(&scene, &count);
        for (uint32_t frame = 0; frame < count; frame++)
            uses[telescope_use(&states[frame])]++;
        cr_log_info("%s: of %u frames, %u shut, %u in the hand, %u at the eye", names[i], count, uses[TELESCOPE_SHUT],
                    uses[TELESCOPE_IN_HAND], uses[TELESCOPE_AT_EYE]);
        cr_expect_gt(uses[TELESCOPE_AT_EYE], count / 4, "%s", names[i]);
        cr_expect_gt(uses[TELESCOPE_IN_HAND], count / 4, "%s", names[i]);
    }
}

Test(shipped, harbour_has_about_300000_triangles_in_one_eye)
{
    Scene scene = load("harbour", nullptr);
    uint32_t frame_count;
    const FrameState *states = all_frames(&scene, &frame_count);
    size_t counts[ANCHOR_COUNT], least = SIZE_MAX, most = 0, sum = 0, samples = 0;
    const Triangle *triangles[ANCHOR_COUNT];
    for (Anchor anchor = 0; anchor < ANCHOR_COUNT; anchor++)
        triangles[anchor] = triangles_of(&scene.world, anchor, &counts[anchor]);
    for (uint32_t frame = 0; frame < frame_count; frame += (uint32_t)scene.headset.hz, samples++) {
        size_t seen = 0;
        for (Anchor anchor = 0; anchor < ANCHOR_COUNT; anchor++)
            seen += count_seen(eye_in(&states[frame], anchor), triangles[anchor], counts[anchor]);
        least = seen < least ? seen : least;
        most = seen > most ? seen : most;
        sum += seen;
    }
    cr_log_info("harbour: %zu triangles in the left eye's view (%zu to %zu)", sum / samples, least, most);
    cr_expect_float_eq((double)sum / samples, 300000, 30000);
}

/* The generator of the trace and the scene's mount must agree. */
Test(shipped, scope_is_on_the_right_eyes_axis_and_on_a_target)
{
    Scene scene = load("scope", nullptr);
    FrameState state = state_of_shot(&scene, "at-eye");
    vec3s eye = pose_point(pose_inverse(state.telescope.eyepiece), state.eyes[EYE_RIGHT].pose.position);
    cr_expect_lt(glms_vec3_distance(eye, vec3_of(0, 0, 0.075f)), 0.001);
    cr_expect_float_eq(distance_along(&scene, state.telescope.eyepiece.position, state.telescope.aim), 25, 0.2);
}

Test(shipped, range_goes_from_sun_to_shade_to_a_wall)
{
    Scene scene = load("range", nullptr);
    vec3s to_sun = glms_vec3_negate(scene.world.sun.direction);
    cr_expect(isinf(distance_along(&scene, state_of_shot(&scene, "sun").eyes[0].pose.position, to_sun)));
    cr_expect_lt(distance_along(&scene, state_of_shot(&scene, "shade").eyes[0].pose.position, to_sun), 5);

    /* The muzzle is 1 m ahead, so the rifle is well inside the wall. */
    Pose head = state_of_shot(&scene, "wall").eyes[0].pose;
    cr_expect_lt(distance_along(&scene, head.position, pose_forward(head)), 0.6);

    FrameState feet = state_of_shot(&scene, "feet");
    size_t count;
    const Triangle *body = triangles_of(&scene.world, ANCHOR_BODY, &count);
    cr_expect_gt(count_seen(eye_in(&feet, ANCHOR_BODY), body, count), count / 3);
}

Test(shipped, crowd_has_100000_objects)
{
    cr_expect_eq(load("crowd", nullptr).world.object_count, 100000);
}
