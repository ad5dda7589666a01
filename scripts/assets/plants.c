/* Trees, with a game's budget of a few hundred triangles. */
#include "scripts/assets/assets.h"

enum { BARK = 0x6a4c34 };

void draw_tree(Pen pen)
{
    add_tube(painted(pen, FINISH_MATTE, BARK), 5,
             LIST(Knot, {{0, -1, 0}, 0.42}, {{0.15, 1.5, 0}, 0.26}, {{-0.1, 4.5, 0.1}, 0.16}));
    Random random = {3};
    for (int bough = 0; bough < 4; bough++) {
        Vec centre = bough ? around(120 * bough, 1.5, 3.7 + 0.35 * bough) : VEC(0, 6, 0);
        add_ball(painted(pen, FINISH_MATTE, 0x4f7a2c), 6, centre, VEC(1.7, 1.4, 1.7), 0.3);
        for (int i = 0; i < 9; i++) {
            double yaw_deg = 137.5 * i + 40 * bough, pitch_deg = draw(&random, -70, 25);
            Pen card = turned(moved(painted(pen, FINISH_LEAVES, 0x7fa83c), centre), yaw_deg, pitch_deg, 0);
            card = scaled(turned(moved(card, VEC(0, 0, 1.5)), draw(&random, -35, 35), 0, 50 * i), grey(2.5));
            add_card(shaded(card, draw(&random, 0.7, 1.1)), around(yaw_deg, cosine(pitch_deg), 0.5 - sine(pitch_deg)));
        }
    }
}

/* One ragged skirt of branches, a unit high and a unit in radius. */
static Point skirt_point(double across, double down, const void *context)
{
    double tip = cosine(360 * 6 * across), ragged = noise(across, 0, 12, 1, *(const int *)context);
    double reach = down * mix(0.8, 1, down) * (0.75 + 0.17 * tip + 0.25 * ragged);
    Point point = point_at(around(360 * across, reach, 1 - down * (1 + 0.13 * tip)), across, down);
    point.color = grey(mix(0.35, 0.9 + 0.3 * tip, down));
    return point;
}

void draw_pine(Pen pen)
{
    add_rod(painted(pen, FINISH_MATTE, BARK), 5, VEC(0, -1, 0), VEC(0, 3, 0), 0.22);
    for (int tier = 0; tier < 7; tier++) {
        double radius = 2.7 - 0.34 * tier;
        Pen skirt = turned(moved(painted(pen, FINISH_MATTE, 0x44733c), VEC(0, 1.7 + 1.25 * tier, 0)), 37 * tier, 0, 0);
        add_surface(scaled(skirt, VEC(radius, 2.9 - 0.15 * tier, radius)), 12, 1, skirt_point, &tier);
    }
}

static Point frond_point(double across, double down, const void *context)
{
    double rise = *(const double *)context, side = 2 * across - 1;
    return point_at(VEC(0.62 * side, rise * down - 2.1 * down * down - 0.3 * fabs(side), 3.3 * down), across, down);
}

void draw_palm(Pen pen)
{
    Knot trunk[6];
    for (int i = 0; i < 6; i++)
        trunk[i] = (Knot){{0.05 * i * i, 1.6 * i - 0.5, 0}, 0.24 - 0.022 * i};
    add_tube(painted(pen, FINISH_WOOD, 0x94785a), 6, trunk, 6);
    for (int i = 0; i < 14; i++) {
        Pen frond = shaded(painted(moved(pen, trunk[5].centre), FINISH_FROND, 0x74a03a), 0.7 + 0.03 * i);
        add_surface(turned(frond, 137.5 * i, 0, 0), 2, 4, frond_point, &(double){0.3 + 0.27 * i});
    }
}

void draw_fern(Pen pen)
{
    for (int i = 0; i < 8; i++) {
        Pen frond = shaded(painted(scaled(pen, grey(0.16)), FINISH_FROND, 0x8cb040), 0.7 + 0.05 * i);
        add_surface(turned(frond, 137.5 * i, 0, 0), 2, 3, frond_point, &(double){2.8 + 0.3 * i});
    }
}
