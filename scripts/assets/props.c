/* Cargo and other small things of a harbour. */
#include "scripts/assets/assets.h"

enum { IRON = 0x45464a, HEMP = 0xc8a878 };

static double barrel_radius(double y)
{
    return 0.34 - 0.07 * square(y / 0.45 - 1);
}

void draw_barrel(Pen pen)
{
    Ring staves[9] = {[7] = {0.245, 0.9}, {0.245, 0.86}};
    for (int i = 0; i <= 6; i++)
        staves[i] = (Ring){barrel_radius(0.15 * i), 0.15 * i};
    Pen wood = painted(pen, FINISH_PLANKS, 0xa8743f);
    add_lathe(wood, 24, staves, 9);
    Vec lid[12];
    for (int i = 0; i < 12; i++)
        lid[i] = around(30 * i, 0.26, 0.865);
    add_polygon(shaded(wood, 1.2), lid, 12);
    static const double hoops_y[] = {0.04, 0.24, 0.61, 0.81};
    for (size_t i = 0; i < COUNT_OF(hoops_y); i++) {
        double low = hoops_y[i], high = low + 0.05;
        add_lathe(painted(pen, FINISH_IRON, IRON), 24,
                  LIST(Ring, {barrel_radius(low) + 0.007, low}, {barrel_radius(high) + 0.007, high},
                       {barrel_radius(high) - 0.005, high}));
    }
    darken_foot(pen, 0.4);
}

/* A cube of 0.8 m. */
void draw_crate(Pen pen)
{
    Pen centre = moved(pen, VEC(0, 0.4, 0));
    add_box(painted(centre, FINISH_PLANKS, 0xbf9a64), grey(0), grey(0.75));
    for (int face = 0; face < 4; face++) {
        Pen batten = turned(painted(centre, FINISH_WOOD, 0x9a7040), 90 * face, 0, 0);
        add_box(batten, VEC(0.355, 0, 0.355), VEC(0.09, 0.8, 0.09));
        for (int end = -1; end <= 1; end += 2)
            add_box(shaded(batten, 1.15), VEC(0, 0.355 * end, 0.355), VEC(0.62, 0.088, 0.088));
        add_box(turned(batten, 0, 0, 45), VEC(0, 0, 0.38), VEC(0.92, 0.08, 0.025));
    }
    darken_foot(pen, 0.4);
}

void draw_cannon(Pen pen)
{
    Pen iron = painted(pen, FINISH_IRON, 0x3b3d42), wood = painted(pen, FINISH_WOOD, 0x8a5230);
    add_lathe(turned(moved(iron, VEC(0, 0.54, 0.55)), 0, -89, 0), 20,
              LIST(Ring, {0, -0.2}, {0.05, -0.17}, {0.05, -0.12}, {0.03, -0.08}, {0.12, -0.04}, {0.165, 0.02},
                   {0.165, 0.07}, {0.148, 0.08}, {0.135, 0.6}, {0.148, 0.61}, {0.148, 0.66}, {0.126, 0.67},
                   {0.092, 1.6}, {0.12, 1.72}, {0.11, 1.78}, {0.06, 1.78}, {0.06, 1.5}, {0, 1.5}));
    add_rod(iron, 8, VEC(-0.27, 0.52, -0.15), VEC(0.27, 0.52, -0.15), 0.05);
    add_box(wood, VEC(0, 0.2, 0.1), VEC(0.4, 0.08, 1.1));
    for (int side = -1; side <= 1; side += 2) {
        Pen cheek = moved(sided(wood, side), VEC(0.22, 0, 0));
        for (int step = 0; step < 3; step++)
            add_box(cheek, VEC(0, 0.21 + 0.12 * step, 0.12 - 0.13 * step), VEC(0.1, 0.12, 1.14 - 0.26 * step));
        for (int axle = 0; axle < 2; axle++) {
            Pen wheel = turned(moved(cheek, VEC(0.06, 0.16, 0.78 * axle - 0.28)), 0, 0, -90);
            add_cylinder(painted(wheel, FINISH_WOOD, 0x5a3a22), 12, grey(0), 0.16, 0.08);
            add_cylinder(painted(wheel, FINISH_IRON, IRON), 6, grey(0), 0.04, 0.12);
        }
        add_rope(painted(pen, FINISH_ROPE, HEMP), VEC(0, 0.55, 0.68), VEC(0.62 * side, 0.5, -0.62), 0.022, 0.2);
    }
    darken_foot(pen, 0.3);
}

void draw_lantern(Pen pen)
{
    Pen brass = painted(pen, FINISH_BRASS, 0x9a7438);
    add_lathe(brass, 12, LIST(Ring, {0.09, 0}, {0.09, 0.02}, {0.075, 0.045}, {0, 0.045}));
    add_lathe(brass, 12, LIST(Ring, {0, 0.25}, {0.118, 0.25}, {0.06, 0.3}, {0.034, 0.32}, {0.034, 0.35}, {0, 0.365}));
    add_hoop(turned(moved(brass, VEC(0, 0.395, 0)), 0, 90, 0), 12, 0.04, 0.01);
    for (int bar = 0; bar < 6; bar++)
        add_rod(brass, 4, around(60 * bar, 0.074, 0.04), around(60 * bar, 0.102, 0.25), 0.007);
    add_lathe(painted(pen, FINISH_GLASS, 0xffd9a0), 6, LIST(Ring, {0.072, 0.04}, {0.1, 0.25}));
    add_cylinder(painted(pen, FINISH_MATTE, 0xfff4dc), 8, VEC(0, 0.04, 0), 0.02, 0.08);
    add_ball(painted(pen, FINISH_FLAME, 0xffffff), 6, VEC(0, 0.155, 0), VEC(0.017, 0.04, 0.017), 0);
}

void draw_rope_coil(Pen pen)
{
    enum { KNOTS = 90 };
    Knot knots[KNOTS];
    for (int i = 0; i < KNOTS; i++) {
        double radius = 0.24 + 0.028 * sine(11.0 * i) + 0.012 * square(fmax(5 - i, 0));
        knots[i] = (Knot){around(24.0 * i, radius, 0.022 + 0.0018 * i), 0.022};
    }
    add_tube(painted(pen, FINISH_ROPE, HEMP), 5, knots, KNOTS);
    darken_foot(pen, 0.12);
}

static Point net_point(double across, double down, const void *)
{
    double reach = sqrt(sine(90 * down)) * (0.86 + 0.05 * sine(360 * 4 * across)) * ease(0, 0.25, down);
    Vec position = around(360 * across, reach, 0.72 * cosine(90 * down));
    Vec spread = around(360 * across, 1.3 * down, 0);
    return point_at(position, spread.x, spread.z);
}

void draw_netted_sacks(Pen pen)
{
    Pen sack = painted(pen, FINISH_CLOTH, 0xdcc8a0);
    for (int i = 0; i < 7; i++) {
        Pen placed = turned(shaded(sack, 1 - 0.1 * (i % 3)), i < 5 ? 72 * i : 180 * i + 30, 0, 0);
        add_ball(placed, 10, i < 5 ? VEC(0, 0.18, 0.48) : VEC(0, 0.48, 0.21), VEC(0.4, 0.2, 0.26), 0.14);
    }
    add_surface(painted(pen, FINISH_NET, 0x5a4630), 16, 6, net_point, nullptr);
    darken_foot(pen, 0.3);
}

/* In flight, about its origin. */
void draw_gull(Pen pen)
{
    Pen white = painted(pen, FINISH_MATTE, 0xffffff);
    add_ball(white, 6, grey(0), VEC(0.07, 0.07, 0.26), 0);
    for (int side = -1; side <= 1; side += 2) {
        Pen wing = painted(sided(pen, side), FINISH_CANVAS, 0xf0f0f0);
        add_polygon(wing, LIST(Vec, {0, 0, -0.1}, {0, 0, 0.1}, {0.32, 0.14, 0.04}, {0.32, 0.14, -0.14}));
        add_polygon(shaded(wing, 0.4), LIST(Vec, {0.32, 0.14, -0.14}, {0.32, 0.14, 0.04}, {0.74, 0.06, 0.08}));
    }
}
