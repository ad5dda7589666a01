/* What stands about a shooting range. */
#include "scripts/assets/assets.h"

enum { RIBS = 20 };

/* A wall in XY that faces +Z. */
static void add_corrugated(Pen pen, double width, double height, int ribs)
{
    static const double depths[5] = {0, 0, -0.045, -0.045, 0};
    for (int fold = 0; fold < 4 * ribs; fold++) {
        double left = width * (fold / (4.0 * ribs) - 0.5), right = left + width / (4 * ribs);
        double near = depths[fold % 4], far = depths[fold % 4 + 1];
        add_polygon(pen, LIST(Vec, {left, 0, near}, {right, 0, far}, {right, height, far}, {left, height, near}));
    }
}

/* Long in X, and white, for a scene's material to paint. */
void draw_container(Pen pen)
{
    pen = painted(pen, FINISH_PLASTER, 0xffffff);
    add_box(pen, VEC(0, 2.53, 0), VEC(6.06, 0.12, 2.44));
    add_box(pen, VEC(0, 0.08, 0), VEC(6.06, 0.16, 2.44));
    for (int half = 0; half < 2; half++) {
        Pen side = turned(pen, 180 * half, 0, 0);
        add_corrugated(moved(side, VEC(0, 0, 1.2)), 5.8, 2.5, RIBS);
        add_corrugated(turned(moved(side, VEC(2.98, 0, 0)), 90, 0, 0), 2.2, 2.5, 4);
        for (int end = -1; end <= 1; end += 2) {
            add_box(shaded(side, 0.8), VEC(2.96 * end, 1.3, 1.15), VEC(0.16, 2.61, 0.16));
            add_rod(shaded(side, 0.4), 6, VEC(3.02, 0.1, 0.3 * end), VEC(3.02, 2.5, 0.3 * end), 0.022);
        }
    }
    darken_foot(pen, 1);
}

/* White, like the container. */
void draw_drum(Pen pen)
{
    pen = painted(pen, FINISH_PLASTER, 0xffffff);
    add_lathe(pen, 20, LIST(Ring, {0.285, 0}, {0.285, 0.88}, {0.27, 0.88}, {0.27, 0.86}, {0, 0.86}));
    for (int rib = 0; rib < 4; rib++)
        add_hoop(moved(pen, VEC(0, 0.015 + 0.287 * rib, 0)), 20, 0.285, 0.028);
    add_cylinder(shaded(pen, 0.3), 8, VEC(0.17, 0.86, 0), 0.035, 0.02);
    darken_foot(pen, 0.4);
}

static double squared_off(double value)
{
    return copysign(sqrt(fabs(value)), value);
}

static Point sandbag_point(double across, double down, const void *)
{
    Vec ball = around(360 * across, 1, 0);
    double girth = squared_off(sine(180 * down)) * mix(0.92, 1.06, noise(across, down, 6, 3, 1));
    Point point = point_at(
        VEC(0.28 * girth * squared_off(ball.x), 0.085 * (1 + cosine(180 * down)), 0.17 * girth * squared_off(ball.z)),
        1.44 * across, 0.5 * down);
    point.color = grey(mix(1, 0.55, down));
    return point;
}

/* A wall about 2.3 m long in X. */
void draw_sandbags(Pen pen)
{
    Pen bag = painted(new_piece(pen.model), FINISH_CLOTH, 0xd0b888);
    add_surface(bag, 12, 6, sandbag_point, nullptr);
    add_box(painted(pen, FINISH_CLOTH, 0x544830), VEC(0, 0.3, 0), VEC(1.5, 0.6, 0.1));
    Random random = {2};
    for (int course = 0; course < 6; course++) {
        int count = 4 - course % 2;
        for (int i = 0; i < count; i++) {
            Pen placed = moved(pen, VEC(0.55 * (i - (count - 1) / 2.0), 0.14 * course, draw(&random, -0.025, 0.025)));
            place_copy(turned(placed, draw(&random, -8, 8), 0, 0), bag);
        }
    }
}
