#include "passes/telescope/tube.h"

#include "passes/telescope/optics.h"

constexpr int LENS_SIDES = 64;
constexpr int GLASS_SIDES = 16;
constexpr int BARREL_SIDES = 32;
constexpr int SECTION_COUNT = 4;
enum { MESH_RIM = TUBE_MESH_GLASS + 1, MESH_BEZEL, MESH_SLEEVE, MESH_BARREL };
enum { PAINT_DARK_LENS, PAINT_BLACK, PAINT_METAL, PAINT_GRIP };

/* The bezel is as flat as the black rim within it. Only its normals round it. */
static const float BEZEL_RADII = 1.5f;

/* A black disc closes the tube this far behind the rim, so no technique shades the world through it. */
static const float PLUG_M = 0.0015f;

typedef struct {
    uint32_t mesh, paint;
    float radii;
    enum { AT_EYEPIECE, AT_OBJECTIVE, SLIDING } place;
    float start_m; /* from that end, away from the eye; or the number of a sliding section */
    float length_radii;
} Part;

static const Part parts[TUBE_PARTS] = {
    [TUBE_DARK_LENS] = {TUBE_MESH_DISC, PAINT_DARK_LENS, LENS_DISC_RADII, AT_EYEPIECE, LENS_DISC_SETBACK_M, 1},
    [TUBE_RIM] = {MESH_RIM, PAINT_BLACK, 1, AT_EYEPIECE, 0, 1},
    [TUBE_PLUG] = {TUBE_MESH_DISC, PAINT_BLACK, 1.48f, AT_EYEPIECE, PLUG_M, 1},
    {MESH_BEZEL, PAINT_METAL, 1, AT_EYEPIECE, 0, 1},
    {MESH_SLEEVE, PAINT_METAL, 1.5f, AT_EYEPIECE, 0, 0.7f},
    /* These are wider than the rim. MSAA can misjudge the depth of an edge-on wall, which would speckle it. */
    {MESH_BARREL, PAINT_METAL, 1.24f, SLIDING, 0, 0},
    {MESH_BARREL, PAINT_METAL, 1.3f, SLIDING, 1, 0},
    {MESH_BARREL, PAINT_METAL, 1.36f, SLIDING, 2, 0},
    {MESH_BARREL, PAINT_GRIP, 1.42f, SLIDING, 3, 0},
    {MESH_BARREL, PAINT_METAL, 1.5f, AT_OBJECTIVE, -0.001f, 0.9f},
    {MESH_BARREL, PAINT_DARK_LENS, 1.25f, AT_OBJECTIVE, 0, 0.2f},
};

static Mesh *begin_mesh(World *world)
{
    Mesh *mesh = &world->meshes[world->mesh_count++];
    *mesh = (Mesh){.first_vertex = (uint32_t)world->vertex_count, .first_index = (uint32_t)world->index_count};
    return mesh;
}

/* `facing` is the normal's z and `flare` its outward part. Returns the first vertex. */
static uint32_t add_circle(World *world, Mesh *mesh, uint32_t sides, float radius, float z, float facing, float flare)
{
    for (uint32_t i = 0; i < sides; i++) {
        float angle = 2 * GLM_PIf * (float)i / (float)sides;
        vec3s outward = {{cosf(angle), sinf(angle), 0}};
        world->vertices[world->vertex_count++] = (Vertex){.position = {{outward.x * radius, outward.y * radius, z}},
                                                          .normal = {{outward.x * flare, outward.y * flare, facing}},
                                                          .color = {255, 255, 255, 255}};
    }
    mesh->vertex_count += sides;
    return mesh->vertex_count - sides;
}

static void add_triangle(World *world, Mesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    world->indices[world->index_count++] = a;
    world->indices[world->index_count++] = b;
    world->indices[world->index_count++] = c;
    mesh->index_count += 3;
}

/* Large triangles in the middle and small ones at the edge shade fewer pixels twice than a fan's slivers do. */
static void add_disc(World *world, Mesh *mesh, uint32_t sides, float z, float facing)
{
    uint32_t first = add_circle(world, mesh, sides, 1, z, facing, 0);
    for (uint32_t step = sides / 4; step; step /= 2) {
        for (uint32_t i = 0; i < sides; i += 2 * step) {
            uint32_t last = first + (i + 2 * step) % sides;
            add_triangle(world, mesh, facing > 0 ? first + i : last, first + i + step, facing > 0 ? last : first + i);
        }
    }
}

static void add_band(World *world, Mesh *mesh, uint32_t sides, uint32_t from, uint32_t to)
{
    for (uint32_t i = 0; i < sides; i++) {
        uint32_t next = (i + 1) % sides;
        add_triangle(world, mesh, from + i, to + i, to + next);
        add_triangle(world, mesh, from + i, to + next, from + next);
    }
}

static void add_ring(World *world, float inner, float outer)
{
    Mesh *mesh = begin_mesh(world);
    uint32_t hole = add_circle(world, mesh, LENS_SIDES, inner, 0, 0.8f, -0.6f);
    add_band(world, mesh, LENS_SIDES, hole, add_circle(world, mesh, LENS_SIDES, outer, 0, 0.6f, 0.8f));
}

static void add_glass(World *world)
{
    Mesh *mesh = begin_mesh(world);
    uint32_t hole = add_circle(world, mesh, GLASS_SIDES, GLASS_VIGNETTE_RADII / LENS_DISC_RADII, 0, 1, 0);
    for (Vertex *vertex = world->vertices + mesh->first_vertex; vertex < world->vertices + world->vertex_count;
         vertex++)
        vertex->position.x = fminf(vertex->position.x, (GLASS_GLINT_RADII - GLASS_GLINT_REACH_RADII) / LENS_DISC_RADII);
    add_band(world, mesh, GLASS_SIDES, hole, add_circle(world, mesh, GLASS_SIDES, 1, 0, 1, 0));
}

static void add_cylinder(World *world, bool closed_toward_eye)
{
    Mesh *mesh = begin_mesh(world);
    uint32_t near = add_circle(world, mesh, BARREL_SIDES, 1, 0, 0, 1);
    add_band(world, mesh, BARREL_SIDES, near, add_circle(world, mesh, BARREL_SIDES, 1, -1, 0, 1));
    add_disc(world, mesh, BARREL_SIDES, -1, -1);
    if (closed_toward_eye)
        add_disc(world, mesh, BARREL_SIDES, 0, 1);
}

static void add_paint(World *world, vec3s color, float metallic, float roughness, bool unlit)
{
    Material *material = &world->materials[world->material_count++];
    *material = MATERIAL_DEFAULT;
    material->color = glms_vec4(color, 1);
    material->metallic = metallic;
    material->roughness = roughness;
    material->unlit = unlit;
}

uint32_t tube_build(World *world)
{
    uint32_t first_mesh = (uint32_t)world->mesh_count;
    add_disc(world, begin_mesh(world), LENS_SIDES, 0, 1);
    add_glass(world);
    add_ring(world, 1, LENS_RIM_RADII);
    add_ring(world, LENS_RIM_RADII, BEZEL_RADII);
    add_cylinder(world, false);
    add_cylinder(world, true);

    uint32_t first_paint = (uint32_t)world->material_count;
    bool brass = world->telescope.collapsible;
    add_paint(world, vec3_of(0.004f, 0.007f, 0.012f), 0, 1, true);
    add_paint(world, vec3_of(0.012f, 0.011f, 0.010f), 0, 1, true);
    add_paint(world, brass ? vec3_of(0.78f, 0.55f, 0.2f) : vec3_of(0.06f, 0.065f, 0.07f), 0.9f, 0.35f, false);
    add_paint(world, brass ? vec3_of(0.09f, 0.035f, 0.015f) : vec3_of(0.025f, 0.025f, 0.025f), 0, 0.6f, false);

    for (uint32_t i = 0; world->telescope.enabled && i < TUBE_PARTS; i++)
        world->objects[world->object_count++] = (Object){.anchor_from_mesh = affine_from_matrix(glms_mat4_identity()),
                                                         .mesh = first_mesh + parts[i].mesh,
                                                         .material = first_paint + parts[i].paint,
                                                         .first_person = true,
                                                         .casts_shadow = i != TUBE_DARK_LENS};
    return first_mesh;
}

mat4s tube_part_transform(uint32_t index, const Telescope *telescope, const TelescopeState *state)
{
    const Part *part = &parts[index];
    float radius_m = part->radii * telescope->lens_radius_m;
    float inside_m = fmaxf(state->length_m - 3 * PLUG_M, PLUG_M);
    float length_m = fminf(part->length_radii * telescope->lens_radius_m, inside_m);
    float start_m = part->start_m;
    if (part->place == AT_OBJECTIVE) {
        start_m += state->length_m - length_m;
    } else if (part->place == SLIDING) {
        length_m = fminf(1.1f * telescope->length_m / SECTION_COUNT, inside_m);
        start_m = 2 * PLUG_M + (inside_m - length_m) * part->start_m / (SECTION_COUNT - 1);
    }
    return glms_scale(glms_translate_z(pose_matrix(state->eyepiece), -start_m), vec3_of(radius_m, radius_m, length_m));
}
