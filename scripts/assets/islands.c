/* Islands: terrain, with copies of trees and buildings standing on it. Each shows its best side to +Z. */
#include "scripts/assets/assets.h"

typedef struct {
    double half_width_m, half_depth_m, height_m;
    double cliff_m; /* of the height, how much comes at once at the shore */
    int seed;
} Island;

static double ground_y(const Island *island, double x, double z)
{
    double u = x / island->half_width_m, v = z / island->half_depth_m;
    double inland = 1 - sqrt(u * u + v * v) * mix(1, 1.5, rough_noise(u / 4, v / 4, 7, 7, island->seed));
    double hills = ease(0, 0.95, inland) * mix(0.45, 1.35, rough_noise(u / 4, v / 4, 9, 9, island->seed + 7));
    double cliff = ease(0.02, 0.24, inland) * mix(0.7, 1.2, rough_noise(u / 4, v / 4, 24, 24, island->seed + 3));
    return 14 * fmin(inland, 0.1) + island->cliff_m * cliff + (island->height_m - island->cliff_m) * hills;
}

static double slope_at(const Island *island, double x, double z)
{
    return length_of(VEC(ground_y(island, x + 1, z) - ground_y(island, x - 1, z), 0,
                         ground_y(island, x, z + 1) - ground_y(island, x, z - 1))) /
           2;
}

static Point ground_point(double across, double down, const void *context)
{
    const Island *island = context;
    double x = island->half_width_m * (2 * across - 1), z = island->half_depth_m * (2 * down - 1);
    double y = ground_y(island, x, z), patch = rough_noise(across, down, 9, 9, island->seed);
    Vec grass = between(rgb(0x4f8030), rgb(0xb0b858), ease(0.3, 0.75, patch));
    Vec rock = between(rgb(0x5e544c), rgb(0xb8a488), cell_noise(x, z, 1));
    Point point = point_at(VEC(x, y, z), x, z - y);
    point.color = between(between(rgb(0xf0dcaa), grass, ease(1.2, 3, y)), rock, ease(0.6, 1, slope_at(island, x, z)));
    return point;
}

static void add_ground(Pen pen, const Island *island, int columns, int rows)
{
    add_surface(painted(pen, FINISH_LAND, 0xffffff), columns, rows, ground_point, island);
}

static Pen on_ground(Pen pen, const Island *island, double x, double z)
{
    return moved(pen, VEC(x, ground_y(island, x, z), z));
}

typedef struct {
    Drawing *draw;
    int count;
    double lowest_y, highest_y;
    double clearing_m; /* none grows this near to the middle of the +Z half, where buildings are */
} Planting;

static void plant(Pen pen, const Island *island, Planting planting)
{
    Pen original = new_piece(pen.model);
    planting.draw(original);
    Random random = {(uint64_t)(island->seed + planting.count)};
    for (int planted = 0; planted < planting.count;) {
        double x = island->half_width_m * draw(&random, -1, 1), z = island->half_depth_m * draw(&random, -1, 1);
        double y = ground_y(island, x, z), yaw_deg = draw(&random, 0, 360), size = draw(&random, 0.8, 1.45);
        bool cleared = length_of(VEC(0.5 * x, 0, z - island->half_depth_m / 2)) < planting.clearing_m;
        if (y < planting.lowest_y || y > planting.highest_y || slope_at(island, x, z) > 0.9 || cleared)
            continue;
        place_copy(scaled(turned(on_ground(pen, island, x, z), yaw_deg, 0, 0), grey(size)), original);
        planted++;
    }
}

static void add_houses(Pen pen, const Island *island)
{
    enum { KINDS = 6 };
    Pen houses[KINDS];
    for (int kind = 0; kind < KINDS; kind++) {
        houses[kind] = new_piece(pen.model);
        draw_house(houses[kind], kind);
    }
    Random random = {11};
    for (int street = 0; street < 6; street++) {
        for (int plot = street - 8; plot <= 8 - street; plot++) {
            double x = 11.5 * plot + draw(&random, -2, 2), z = 82 - 11 * street + draw(&random, -2, 2);
            double yaw_deg = draw(&random, -14, 14);
            yaw_deg += random_below(&random, 4) ? 0 : 90;
            if (ground_y(island, x, z) > 1)
                place_copy(turned(on_ground(pen, island, x, z), yaw_deg, 0, 0), houses[random_below(&random, KINDS)]);
        }
    }
}

void draw_town_island(Pen pen)
{
    const Island island = {190, 115, 46, 2, 4};
    add_ground(pen, &island, 56, 36);
    add_houses(pen, &island);
    draw_church(on_ground(pen, &island, 12, 16));
    draw_fort(on_ground(pen, &island, -112, 42));
    draw_windmill(on_ground(pen, &island, 88, 14));
    Pen stone = painted(pen, FINISH_MASONRY, 0xb0a288);
    add_box(stone, VEC(0, 0, 82), VEC(150, 3.6, 22));
    add_box(stone, VEC(-30, 0, 108), VEC(6, 3.2, 34));
    plant(pen, &island, (Planting){draw_tree, 220, 3, 60, 44});
    plant(pen, &island, (Planting){draw_palm, 60, 1, 3, 40});
}

enum { CRAG_SIDES = 7, CRAG_RINGS = 4 };

static Vec crag_corner(int side, int ring, int seed)
{
    static const Ring outline[CRAG_RINGS + 1] = {{1, -0.3}, {0.95, 0.25}, {0.72, 0.65}, {0.4, 0.95}, {0, 1.05}};
    side = ring < CRAG_RINGS ? side % CRAG_SIDES : 0;
    return around(360 * (side + 0.5 * ring) / CRAG_SIDES,
                  outline[ring].radius * mix(0.7, 1.2, cell_noise(side, ring, seed)),
                  outline[ring].y + 0.24 * (cell_noise(side, ring, seed + 1) - 0.5));
}

static void add_crag(Pen pen, int seed)
{
    for (int ring = 0; ring < CRAG_RINGS; ring++) {
        Pen face = shaded(pen, 0.45 + 0.2 * ring);
        for (int side = 0; side < CRAG_SIDES; side++) {
            Vec right = crag_corner(side + 1, ring, seed), above = crag_corner(side, ring + 1, seed);
            add_polygon(face, LIST(Vec, crag_corner(side, ring, seed), right, above));
            if (ring + 1 < CRAG_RINGS)
                add_polygon(face, LIST(Vec, right, crag_corner(side + 1, ring + 1, seed), above));
        }
    }
}

void draw_rock(Pen pen)
{
    pen = painted(pen, FINISH_PLASTER, 0x968a7a);
    add_crag(pen, 1);
    add_crag(scaled(moved(pen, VEC(0.9, 0, 0.3)), VEC(0.7, 0.5, 0.6)), 5);
}

void draw_lighthouse_island(Pen pen)
{
    const Island island = {46, 34, 9, 7, 12};
    add_ground(pen, &island, 40, 32);
    draw_lighthouse(on_ground(pen, &island, 0, 4));
    draw_house(turned(on_ground(pen, &island, 11, 6), -15, 0, 0), 0);
    plant(pen, &island, (Planting){draw_palm, 9, 6, 20, 15});
    plant(pen, &island, (Planting){draw_rock, 30, -0.5, 1, 0});
}

void draw_wooded_island(Pen pen)
{
    const Island island = {95, 70, 34, 6, 21};
    add_ground(pen, &island, 40, 30);
    plant(pen, &island, (Planting){draw_tree, 130, 5, 28, 0});
    plant(pen, &island, (Planting){draw_pine, 44, 18, 60, 0});
    plant(pen, &island, (Planting){draw_palm, 28, 0.8, 6, 0});
}

static Point mountain_point(double across, double down, const void *)
{
    double x = 2 * across - 1, z = 2 * down - 1, ridges = 1 - 2 * fabs(2 * rough_noise(across, down, 4, 4, 6) - 1);
    double y = 0.5 * saturate(1 - sqrt(x * x + z * z)) * (0.7 + 0.45 * ridges) - 0.005;
    Point point = point_at(VEC(x, y, z), 40 * x, 40 * z);
    point.color = between(between(rgb(0x44603a), rgb(0x7c7670), ease(0.08, 0.2, y)), grey(1), ease(0.25, 0.29, y));
    return point;
}

/* A unit in radius. */
void draw_mountain(Pen pen)
{
    add_surface(painted(pen, FINISH_LAND, 0xffffff), 32, 32, mountain_point, nullptr);
}
