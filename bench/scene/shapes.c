#include "bench/scene/shapes.h"

#include "bench/scene/transform.h"

const char *const shape_names[] = {[SHAPE_BOX] = "box",    [SHAPE_SPHERE] = "sphere", [SHAPE_CYLINDER] = "cylinder",
                                   [SHAPE_CONE] = "cone",  [SHAPE_PLANE] = "plane",   [SHAPE_SEA] = "sea",
                                   [SHAPE_COUNT] = nullptr};

enum { ROUND_SEGMENTS = 20, SEA_SEGMENTS = 96, RING_LIMIT = 1024 };

static void add_vertex(MeshDraft *draft, vec3s position, vec3s normal, vec2s uv)
{
    draft->vertices[draft->vertex_count++] = (Vertex){position, normal, uv, {255, 255, 255, 255}};
}

static void add_triangle(MeshDraft *draft, uint32_t a, uint32_t b, uint32_t c)
{
    draft->indices[draft->index_count++] = a;
    draft->indices[draft->index_count++] = b;
    draft->indices[draft->index_count++] = c;
}

/* A unit square, with its texture upright when `up` is up. */
static void add_square(MeshDraft *draft, vec3s normal, vec3s up, float offset)
{
    vec3s right = glms_vec3_cross(up, normal);
    uint32_t first = draft->vertex_count;
    for (int corner = 0; corner < 4; corner++) {
        vec2s uv = {{(float)(corner & 1), (float)(corner >> 1)}};
        vec3s across = glms_vec3_add(glms_vec3_scale(right, uv.x - 0.5f), glms_vec3_scale(up, 0.5f - uv.y));
        add_vertex(draft, glms_vec3_add(glms_vec3_scale(normal, offset), across), normal, uv);
    }
    add_triangle(draft, first, first + 2, first + 1);
    add_triangle(draft, first + 1, first + 2, first + 3);
}

static void add_box(MeshDraft *draft)
{
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side;
        add_square(draft, vec3_of(sign, 0, 0), vec3_of(0, 1, 0), 0.5f);
        add_square(draft, vec3_of(0, sign, 0), vec3_of(0, 0, -sign), 0.5f);
        add_square(draft, vec3_of(0, 0, sign), vec3_of(0, 1, 0), 0.5f);
    }
}

/* A point of the outline that is turned about Y, from the top down. */
typedef struct {
    double radius, y;
    double normal_out, normal_y;
    double v;    /* of the texture, unless it is level */
    bool level;  /* textured from above, as a plane is */
    bool starts; /* no surface joins it to the ring before */
} Ring;

typedef struct {
    Ring rings[RING_LIMIT];
    uint32_t count;
} Outline;

static void add_ring(Outline *outline, Ring ring)
{
    outline->rings[outline->count++] = ring;
}

static void outline_cap(Outline *outline, double side)
{
    add_ring(outline, (Ring){side > 0 ? 0 : 0.5, side / 2, 0, side, .level = true, .starts = true});
    add_ring(outline, (Ring){side > 0 ? 0.5 : 0, side / 2, 0, side, .level = true});
}

static void outline_wall(Outline *outline, double top_radius)
{
    double slope = 0.5 - top_radius, length = sqrt(1 + slope * slope);
    add_ring(outline, (Ring){top_radius, 0.5, 1 / length, slope / length, .v = 0, .starts = true});
    add_ring(outline, (Ring){0.5, -0.5, 1 / length, slope / length, .v = 1});
}

static void outline_sphere(Outline *outline, uint32_t segments)
{
    uint32_t bands = (segments + 3) / 4 * 2; /* even, so that a ring lies on the equator */
    for (uint32_t i = 0; i <= bands; i++) {
        Turn turn = turn_of(180.0 * i / bands);
        add_ring(outline, (Ring){turn.sine / 2, turn.cosine / 2, turn.sine, turn.cosine, .v = (double)i / bands,
                                 .starts = i == 0});
    }
}

/* Cells grow with their distance from the centre, so that from there all look about the same size. */
static void outline_sea(Outline *outline, uint32_t segments)
{
    const double core_radius = 0.004, growth = 1 + 2 * M_PI / segments;
    double radius = 0;
    while (radius < 0.5) {
        add_ring(outline, (Ring){radius, 0, 0, 1, .level = true, .starts = radius == 0});
        radius = (radius + core_radius) * growth - core_radius;
    }
    add_ring(outline, (Ring){0.5, 0, 0, 1, .level = true});
}

static void add_ring_vertices(MeshDraft *draft, const Ring *ring, uint32_t segments)
{
    for (uint32_t i = 0; i <= segments; i++) {
        /* A tip has a vertex for each triangle, which takes that triangle's middle. The seam is at -Z. */
        double u = (i + (ring->radius == 0 ? 0.5 : 0)) / segments;
        Turn turn = turn_of(360 * u + 180);
        vec3s position =
            vec3_of((float)(ring->radius * turn.sine), (float)ring->y, (float)(ring->radius * turn.cosine));
        vec3s normal = vec3_of((float)(ring->normal_out * turn.sine), (float)ring->normal_y,
                               (float)(ring->normal_out * turn.cosine));
        vec2s from_above = {{0.5f + position.x, 0.5f + position.z * normal.y}};
        add_vertex(draft, position, normal, ring->level ? from_above : (vec2s){{(float)u, (float)ring->v}});
    }
}

static void add_turned(MeshDraft *draft, const Outline *outline, uint32_t segments)
{
    for (const Ring *ring = outline->rings; ring < outline->rings + outline->count; ring++) {
        uint32_t first = draft->vertex_count;
        add_ring_vertices(draft, ring, segments);
        for (uint32_t below = first; !ring->starts && below < first + segments; below++) {
            uint32_t above = below - segments - 1;
            if (ring->radius > 0)
                add_triangle(draft, above, below, below + 1);
            // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): an outline's first ring always starts
            if (ring[-1].radius > 0)
                add_triangle(draft, above, ring->radius > 0 ? below + 1 : below, above + 1);
        }
    }
}

static void outline_shape(Outline *outline, Shape shape, uint32_t segments)
{
    if (shape == SHAPE_SPHERE)
        outline_sphere(outline, segments);
    if (shape == SHAPE_SEA)
        outline_sea(outline, segments);
    if (shape == SHAPE_CYLINDER)
        outline_cap(outline, 1);
    if (shape == SHAPE_CYLINDER || shape == SHAPE_CONE) {
        outline_wall(outline, shape == SHAPE_CONE ? 0 : 0.5);
        outline_cap(outline, -1);
    }
}

bool shape_add(Assets *assets, Shape shape, uint32_t segments, uint32_t *mesh, Error *error)
{
    if (!segments)
        segments = shape == SHAPE_SEA ? SEA_SEGMENTS : ROUND_SEGMENTS;
    Outline outline;
    outline.count = 0;
    outline_shape(&outline, shape, segments);

    size_t vertex_count = outline.count ? outline.count * (segments + 1) : 24;
    MeshDraft draft;
    if (!assets_draft_mesh(assets, vertex_count, 2 * vertex_count, &draft, error))
        return false;
    if (shape == SHAPE_BOX)
        add_box(&draft);
    else if (shape == SHAPE_PLANE)
        add_square(&draft, vec3_of(0, 1, 0), vec3_of(0, 0, -1), 0);
    else
        add_turned(&draft, &outline, segments);
    *mesh = assets_add_mesh(assets, &draft);
    return true;
}
