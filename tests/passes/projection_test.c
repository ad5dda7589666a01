#include "passes/world/view.h"

#include <criterion/criterion.h>

static vec3s project(mat4s matrix, float x, float y, float z)
{
    vec4s clip = glms_mat4_mulv(matrix, (vec4s){{x, y, z, 1}});
    return glms_vec3_divs(glms_vec3(clip), clip.w);
}

static void expect_near(vec3s found, float x, float y, float z)
{
    cr_expect(glms_vec3_distance(found, vec3_of(x, y, z)) < 1e-5f, "(%g, %g, %g), not (%g, %g, %g)", found.x, found.y,
              found.z, x, y, z);
}

Test(projection, a_square_frustum_gives_the_textbook_matrix)
{
    const float expected[4][4] = {{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 0.25f, -1}, {0, 0, 1.25f, 0}};
    mat4s matrix = projection_perspective((FieldOfView){1, 1, 1, 1}, 1, 5);
    for (int i = 0; i < 16; i++)
        cr_expect_eq(matrix.raw[i / 4][i % 4], expected[i / 4][i % 4], "column %d, row %d", i / 4, i % 4);
}

Test(projection, it_is_opengls_frustum_with_y_flipped_and_depth_reversed)
{
    FieldOfView fov = {1.376f, 0.839f, 0.966f, 1.428f};
    mat4s opengl = glms_frustum(-0.1f * fov.left, 0.1f * fov.right, -0.1f * fov.down, 0.1f * fov.up, 0.1f, 50);
    mat4s to_vulkan = {.col = {{{1, 0, 0, 0}}, {{0, -1, 0, 0}}, {{0, 0, -0.5f, 0}}, {{0, 0, 0.5f, 1}}}};
    mat4s expected = glms_mat4_mul(to_vulkan, opengl);
    mat4s matrix = projection_perspective(fov, 0.1f, 50);
    for (int i = 0; i < 16; i++)
        cr_expect_float_eq(matrix.raw[i / 4][i % 4], expected.raw[i / 4][i % 4], 1e-6, "column %d, row %d", i / 4,
                           i % 4);
}

Test(projection, the_corners_of_a_lopsided_frustum_reach_the_corners_of_clip_space)
{
    FieldOfView fov = {2, 1, 0.5f, 1.5f};
    expect_near(project(projection_perspective(fov, 0.5f, 10), -1, 0.25f, -0.5f), -1, -1, 1);
    expect_near(project(projection_perspective(fov, 0.5f, 10), 10, -15, -10), 1, 1, 0);
    expect_near(project(projection_orthographic(fov, 0.5f, 10), -2, 0.5f, -0.5f), -1, -1, 1);
    expect_near(project(projection_orthographic(fov, 0.5f, 10), 1, -1.5f, -10), 1, 1, 0);
}

Test(projection, a_viewmodel_field_of_view_scales_every_tangent_alike)
{
    View view = {.cameras = {{.fov = {3, 2, 1, 3}}}, .camera_count = 1};
    view_override_fov(&view, 0);
    cr_expect_eq(view.cameras[0].fov.left, 3);
    view_override_fov(&view, 90);
    FieldOfView fov = view.cameras[0].fov;
    expect_near(vec3_of(fov.left, fov.right, fov.up), 1.5f, 1, 0.5f);
    cr_expect_float_eq(fov.down, 1.5, 1e-6);
}

Test(projection, a_view_that_starts_later_keeps_its_depths)
{
    View view = {.near_m = 0.5f, .far_m = 9, .slice = {0.5f, 0.75f}};
    View views[] = {view, view_starting_at(view, 2)};
    float depths[2];
    for (int i = 0; i < 2; i++) {
        float depth =
            project(projection_perspective((FieldOfView){1, 1, 1, 1}, views[i].near_m, views[i].far_m), 0, 0, -3).z;
        depths[i] = glm_lerp(views[i].slice.far, views[i].slice.near, depth);
    }
    cr_expect_float_eq(depths[0], depths[1], 1e-6);
}
