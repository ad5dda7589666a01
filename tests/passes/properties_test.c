/* Seeded properties of the optics and of culling, with no GPU. */
#include "bench/base/random.h"
#include "passes/telescope/optics.h"
#include "passes/world/cull.h"

#include <criterion/criterion.h>

static Random dice = {1};

static vec3s random_point(float reach)
{
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = random_between(&dice, -reach, reach);
    return point;
}

static Pose random_pose(float reach, float turn)
{
    vec3s axis = random_point(1);
    versors orientation = glms_quatv(random_between(&dice, 0, turn), axis);
    return (Pose){orientation, random_point(reach)};
}

static View random_eyes(void)
{
    Pose head = random_pose(0.1f, GLM_PIf);
    View view = {.camera_count = 2, .near_m = 0.01f, .far_m = 60, .geometry_scale = 1, .viewport = {0, 0, 1680, 1760}};
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        vec3s skew = random_point(0.4f);
        view.cameras[eye] =
            (Camera){.pose = {head.orientation, pose_point(head, vec3_of(eye ? 0.032f : -0.032f, 0, 0))},
                     .fov = {1 + skew.x, 1 + skew.y, 1 + skew.z, 1.428f}};
    }
    return view;
}

static Lens random_lens(const View *eyes, Telescope *telescope, TelescopeState *state, float turn)
{
    Pose held = random_pose(0.1f, turn);
    held.position.z -= 0.09f;
    *telescope = (Telescope){.magnification = random_between(&dice, 1, 12), .lens_radius_m = 0.018f, .length_m = 0.35f};
    telescope->tracking = random_between(&dice, 0, 1);
    *state = (TelescopeState){.eyepiece = pose_multiply(eyes->cameras[0].pose, held), .zoom = 1};
    state->aim = pose_forward(state->eyepiece);
    Lens lens = {.holder = eyes};
    lens_aim(&lens, telescope, state, eyes);
    return lens;
}

/* False if the point is outside the camera's frustum. */
static bool to_pixel(const View *view, uint32_t camera, vec3s point, vec2s *pixel)
{
    vec4s clip = glms_mat4_mulv(view_clip_from_frame(view, camera, view->cameras[camera].fov), glms_vec4(point, 1));
    pixel->x = glm_lerp(view->viewport.left, view->viewport.right, clip.x / clip.w / 2 + 0.5f);
    pixel->y = glm_lerp(view->viewport.top, view->viewport.bottom, clip.y / clip.w / 2 + 0.5f);
    return fabsf(clip.x) < clip.w && fabsf(clip.y) < clip.w && clip.z > 0 && clip.z < clip.w;
}

static bool in_window(const Camera *camera, vec3s point)
{
    for (uint32_t i = 0; camera->has_window && i < WINDOW_PLANE_COUNT; i++)
        if (glms_vec4_dot(camera->window[i], glms_vec4(point, 1)) < 0)
            return false;
    return true;
}

Test(optics, every_visible_point_of_the_lens_shows_the_direction_that_the_formula_gives)
{
    int checked = 0;
    for (int trial = 0; trial < 20000; trial++) {
        View eyes = random_eyes();
        Telescope telescope;
        TelescopeState state;
        Lens lens = random_lens(&eyes, &telescope, &state, 1.2f);
        uint32_t eye = trial % 2;
        Pose eye_from_frame = pose_inverse(eyes.cameras[eye].pose);
        vec3s on_lens = random_point(0.7f * telescope.lens_radius_m);
        on_lens = pose_point(state.eyepiece, vec3_of(on_lens.x, on_lens.y, 0));
        vec3s t = pose_point(eye_from_frame, on_lens), c = pose_point(eye_from_frame, state.eyepiece.position);
        vec3s a = pose_direction(eye_from_frame, state.aim);
        vec2s expected, found;
        if (!to_pixel(&eyes, eye, on_lens, &expected) || glms_vec3_dot(a, glms_vec3_normalize(c)) < 0.4f ||
            c.z > -0.02f || t.z > -0.012f)
            continue;

        vec3s u = vec3_of(0, 0, -1);
        for (int axis = 0; axis < 2; axis++)
            u.raw[axis] = telescope.tracking * a.raw[axis] / -a.z +
                          (t.raw[axis] / -t.z - c.raw[axis] / -c.z) / telescope.magnification;
        Pose objective = {eyes.cameras[eye].pose.orientation, pose_point(state.eyepiece, vec3_of(0, 0, -0.35f))};
        vec3s far_point = pose_point(objective, glms_vec3_scale(u, 20));
        View view = lens_view(&lens, lens_rect(&lens));
        cr_assert(to_pixel(&view, eye, far_point, &found) && !view.cameras[eye].blind &&
                      in_window(&view.cameras[eye], far_point),
                  "trial %d", trial);
        cr_assert_lt(glms_vec2_distance(found, expected), 0.1, "trial %d", trial);
        checked++;
    }
    cr_expect_gt(checked, 3000);
}

Test(optics, no_pose_gives_a_number_that_is_not_finite)
{
    for (int trial = 0; trial < 5000; trial++) {
        View eyes = random_eyes();
        Telescope telescope;
        TelescopeState state;
        Lens lens = random_lens(&eyes, &telescope, &state, 2 * GLM_PIf);
        if (trial % 4 == 0) {
            state.eyepiece.position = eyes.cameras[0].pose.position;
            state.aim = glms_vec3_negate(pose_forward(eyes.cameras[0].pose));
            lens_aim(&lens, &telescope, &state, &eyes);
        }
        for (uint32_t eye = 0; eye < EYE_COUNT; eye++) {
            mat4s matrix = view_clip_from_frame(&lens.view, eye, lens.view.cameras[eye].fov);
            bool finite = isfinite(glms_mat4_det(matrix));
            for (int i = 0; i < WINDOW_PLANE_COUNT; i++)
                finite = finite && glms_vec4_isvalid(lens.view.cameras[eye].window[i]);
            cr_assert(finite, "trial %d", trial);
        }
    }
}

enum { OBJECT_COUNT = 3000 };

static void stage_random_boxes(Stage *stage, GpuContext *context, Object *objects)
{
    static StageMesh cube = {.mesh.index_count = 36, .bounds.half = {{0.5f, 0.5f, 0.5f}}};
    static StageMaterial materials[] = {{.rank = RANK_OPAQUE}, {.rank = RANK_OPAQUE}, {.rank = RANK_BLENDED}};
    for (int i = 0; i < OBJECT_COUNT; i++) {
        mat4s placed = pose_matrix(random_pose(70, GLM_PIf));
        objects[i] = (Object){affine_from_matrix(glms_scale(placed, random_point(3))), .material = i % 3};
    }
    *stage = (Stage){.meshes = &cube, .materials = materials};
    stage_arrange(stage, context, context, &(World){.objects = objects, .object_count = OBJECT_COUNT});
}

static bool has_a_visible_corner(const View *view, const Object *object, vec3s origin)
{
    for (int i = 0; i < 16; i++) {
        vec3s corner = vec3_of(i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f);
        corner = glms_vec3_sub(glms_mat4_mulv3(affine_matrix(object->anchor_from_mesh), corner, 1), origin);
        vec2s pixel;
        if (!view->cameras[i / 8].blind && in_window(&view->cameras[i / 8], corner) &&
            to_pixel(view, i / 8, corner, &pixel))
            return true;
    }
    return false;
}

Test(culling, it_keeps_all_that_is_visible_and_little_else_in_order)
{
    static Object objects[OBJECT_COUNT];
    GpuContext context = {};
    Stage stage;
    Culler culler;
    stage_random_boxes(&stage, &context, objects);
    culler_create(&culler, &context, &stage);
    Affine *instances = GPU_NEW(&context, Affine, culler.instance_limit);

    int visible_count = 0, kept_count = 0;
    for (int trial = 0; trial < 24; trial++) {
        View view = random_eyes();
        Telescope telescope;
        TelescopeState state;
        if (trial % 2)
            view = random_lens(&view, &telescope, &state, 0.5f).view;
        vec3s origin = random_point(20);
        culler_begin_frame(&culler, false, origin, instances);
        Visible list = cull(&culler, &view, ITEM_WORLD);

        float farthest = INFINITY;
        for (uint32_t i = 0; i < list.count; i++) {
            kept_count += (int)list.draws[i].instance_count;
            const vec4s *rows = instances[list.draws[i].first_instance].row;
            float distance = glms_vec3_distance(vec3_of(rows[0].w, rows[1].w, rows[2].w),
                                                view.cameras[view.cameras[0].blind].pose.position);
            cr_assert_eq(stage.surfaces[list.draws[i].surface].material->rank == RANK_BLENDED, i >= list.opaque_count);
            cr_assert(i < list.opaque_count || distance <= farthest + 1e-3f, "blended draws go from back to front");
            farthest = i < list.opaque_count ? INFINITY : distance;
        }
        for (const Object *object = objects; object < objects + OBJECT_COUNT; object++) {
            if (!has_a_visible_corner(&view, object, origin))
                continue;
            uint32_t i = 0;
            while (i < culler.instance_count &&
                   !glms_vec3_eqv(glms_vec3(instances[i].row[0]), glms_vec3(object->anchor_from_mesh.row[0])))
                i++;
            cr_assert_lt(i, culler.instance_count, "trial %d loses object %td", trial, object - objects);
            visible_count++;
        }
    }
    cr_expect(visible_count > 1000 && kept_count < 1.2 * visible_count, "%d kept for %d visible", kept_count,
              visible_count);
    gpu_context_end(&context);
}
