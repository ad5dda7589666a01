/* What stands on the islands. Walls go below y = 0, so that they meet sloping ground. */
#include "scripts/assets/assets.h"

enum { WHITEWASH = 0xfaf2e2, STONE = 0xc4b49a, TERRACOTTA = 0xd8623a, WINDOW = 0x232c38 };

static void add_panel(Pen pen, Vec centre, double width, double height)
{
    add_card(scaled(moved(pen, centre), VEC(width, height, 1)), grey(0));
}

/* Its ridge runs along X. */
static void add_gabled(Pen walls, uint32_t roof_color, Vec size)
{
    double z = size.z / 2, ridge_y = size.y + 0.65 * z;
    add_slab(walls, size.x, 0, LIST(Corner, {-z, -5}, {z, -5}, {z, size.y}, {0, ridge_y}, {-z, size.y}));
    for (int half = 0; half < 2; half++)
        add_slab(turned(painted(walls, FINISH_TILES, roof_color), 180 * half, 0, 0), size.x + 0.8, 0,
                 LIST(Corner, {0, ridge_y}, {z + 0.5, size.y - 0.33}, {z + 0.5, size.y - 0.08}, {0, ridge_y + 0.25}));
}

/* On the wall that faces +Z, `depth` from the origin. */
static void add_windows(Pen pen, double width, double depth, int floors, uint32_t shutters)
{
    int columns = (int)(width / 2.3);
    for (int level = 0; level < floors; level++) {
        for (int column = 0; column < columns; column++) {
            Vec centre = {width * ((column + 0.5) / columns - 0.5), 1.6 + 2.8 * level, depth + 0.04};
            bool door = level == 0 && column == 1;
            add_panel(painted(pen, FINISH_MATTE, shutters), door ? minus(centre, VEC(0, 0.5, 0)) : centre,
                      door ? 1.2 : 1.6, door ? 2.2 : 1.3);
            if (!door)
                add_panel(painted(pen, FINISH_MATTE, WINDOW), plus(centre, VEC(0, 0, 0.04)), 0.8, 1.25);
        }
    }
}

void draw_house(Pen pen, int number)
{
    static const uint32_t walls[] = {WHITEWASH, 0xf4c870, 0xeea080, WHITEWASH, 0xa8ccd8, 0xf6e0b0};
    static const uint32_t shutters[] = {0x2f6a8c, 0x3f7048, 0xf0e8d8, 0x9c3a2a};
    int floors = 1 + (number + 1) % 3;
    Vec size = {7.2 + 1.3 * (number % 4), 0.5 + 2.8 * floors, 6 + number % 2};
    Pen plaster = painted(pen, FINISH_PLASTER, walls[number % 6]);
    add_gabled(plaster, number % 3 == 2 ? 0xb04e38 : TERRACOTTA, size);
    add_box(plaster, VEC(size.x / 3, size.y + 2, 0.8), VEC(0.8, 2.4, 0.8));
    for (int face = 0; face < 4; face++)
        add_windows(turned(pen, 90 * face, 0, 0), face % 2 ? size.z : size.x, (face % 2 ? size.x : size.z) / 2, floors,
                    shutters[number % 4]);
}

static void add_lamp_room(Pen pen)
{
    Pen iron = painted(pen, FINISH_SATIN, 0x22282c);
    add_lathe(iron, 16, LIST(Ring, {1.9, -0.9}, {3, -0.2}, {3, 0}, {1.6, 0}, {1.6, 0.8}));
    add_hoop(moved(iron, VEC(0, 1.1, 0)), 16, 2.9, 0.14);
    for (int bar = 0; bar < 16; bar++) {
        add_rod(iron, 3, around(22.5 * bar, 2.9, 0), around(22.5 * bar, 2.9, 1.1), 0.06);
        if (bar % 2)
            add_rod(iron, 3, around(22.5 * bar, 1.6, 0.8), around(22.5 * bar, 1.6, 3.1), 0.09);
    }
    add_lathe(painted(pen, FINISH_FLAME, 0xffffff), 8, LIST(Ring, {1.45, 0.8}, {1.45, 3.1}));
    add_lathe(painted(pen, FINISH_SATIN, 0xc8281c), 16,
              LIST(Ring, {0, 3.1}, {2.1, 3.1}, {1.4, 4}, {0.25, 4.8}, {0.3, 5.3}, {0, 6.2}));
}

void draw_lighthouse(Pen pen)
{
    add_lathe(painted(pen, FINISH_MASONRY, STONE), 16, LIST(Ring, {4.3, -4}, {3.9, 1.5}, {3.2, 1.5}));
    for (int band = 0; band < 5; band++) {
        double radius = 3.3 - 0.28 * band, y = 1.5 + 3.3 * band;
        add_lathe(painted(pen, FINISH_PLASTER, band % 2 ? 0xe02a1c : 0xffffff), 20,
                  LIST(Ring, {radius, y}, {radius - 0.28, y + 3.3}));
        for (int face = 0; face < 3; face++)
            add_box(turned(painted(pen, FINISH_MATTE, WINDOW), 120 * face + 60 * band, 0, 0),
                    VEC(0, y + 1.6, radius - 0.2), VEC(0.55, 1.1, 0.3));
    }
    add_lamp_room(moved(pen, VEC(0, 18.4, 0)));
}

void draw_church(Pen pen)
{
    Pen plaster = painted(pen, FINISH_PLASTER, WHITEWASH), tower = moved(plaster, VEC(-11, 0, 0));
    add_gabled(plaster, TERRACOTTA, VEC(18, 9, 10));
    add_box(tower, VEC(0, 8, 0), VEC(5.5, 26, 5.5));
    add_box(painted(tower, FINISH_MASONRY, STONE), VEC(0, 21, 0), VEC(6.3, 0.6, 6.3));
    add_lathe(painted(tower, FINISH_SATIN, 0x3f9a86), 8, LIST(Ring, {3.2, 21.3}, {1.4, 24.5}, {0, 32}));
    for (int face = 0; face < 4; face++) {
        Pen dark = painted(pen, FINISH_MATTE, WINDOW);
        add_panel(turned(painted(tower, FINISH_MATTE, WINDOW), 90 * face, 0, 0), VEC(0, 18, 2.8), 1.7, 3.2);
        for (int half = 0; half < 2; half++)
            add_panel(turned(dark, 180 * half, 0, 0), VEC(4 * face - 6, 5, 5.05), 1.2, 4);
    }
}

void draw_fort(Pen pen)
{
    Pen stone = painted(pen, FINISH_MASONRY, STONE);
    add_lathe(stone, 16, LIST(Ring, {7.5, -8}, {6, 9}, {6.8, 9.8}, {6.8, 11}, {0, 11}));
    for (int merlon = 0; merlon < 10; merlon++) {
        add_box(turned(stone, 36 * merlon, 0, 0), VEC(0, 11.6, 6.2), VEC(2.2, 1.4, 0.9));
        add_panel(turned(painted(pen, FINISH_MATTE, WINDOW), 36 * merlon, 0, 0), VEC(0, 6.5, 6.4), 0.7, 1.4);
    }
    add_rod(painted(pen, FINISH_MATTE, 0x553521), 4, VEC(0, 11, 0), VEC(0, 20, 0), 0.14);
    add_panel(painted(pen, FINISH_CANVAS, 0xd02a1c), VEC(2, 18.6, 0), 4, 2.4);
}

/* Its sails face +Z. */
void draw_windmill(Pen pen)
{
    add_lathe(painted(pen, FINISH_PLASTER, WHITEWASH), 12, LIST(Ring, {3.8, -4}, {2.6, 10}));
    add_lathe(painted(pen, FINISH_TILES, 0x8a5a3a), 12, LIST(Ring, {3, 10}, {0, 13.5}));
    for (int sail = 0; sail < 4; sail++) {
        Pen arm = turned(moved(pen, VEC(0, 10, 3.6)), 0, 0, 90 * sail + 25);
        add_rod(painted(arm, FINISH_MATTE, 0x553521), 4, grey(0), VEC(0, 8.5, 0), 0.16);
        add_panel(painted(arm, FINISH_CANVAS, 0xf4e8d0), VEC(0.95, 5.2, 0), 1.8, 6.4);
    }
}
