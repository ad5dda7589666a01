/* A square-rigged mast, and the stays and fore-and-aft sails of a brig that has two of them. */
#include "scripts/assets/assets.h"

enum { SPAR = 0xb07a44, TAR = 0x3a2c22, HEMP = 0xc0a070, SAIL = 0xf4e8d0 };
static const double BRACE_DEG = 16, TOP_Y = 9.4;

/* Its corners go round from the top left, as seen from the front. */
typedef struct {
    Vec corners[4];
    Vec belly;
    double arch_m; /* by which the foot rises */
} Sail;

static Point sail_point(double across, double down, const void *context)
{
    const Sail *sail = context;
    const Vec *corners = sail->corners;
    Vec flat = between(between(corners[0], corners[1], across), between(corners[3], corners[2], across), down);
    double middle = sine(180 * across);
    double fill = 0.3 * sine(180 * down) + 0.8 * middle * sine(130 * down);
    double folds = 0.06 * sine(360 * 5 * across + 140 * down) * square(1 - down) * ease(0, 0.15, down);
    Vec position = plus(plus(flat, times(sail->belly, fill + folds)), VEC(0, sail->arch_m * middle * down * down, 0));
    Point point = point_at(position, across * length_of(minus(corners[2], corners[3])), flat.y);
    point.color = grey(mix(0.72, 1, ease(0, 0.45, down)) * mix(0.88, 1, middle) + folds);
    return point;
}

static void add_square_sail(Pen pen, double yard_y, double head_m, double foot_y, double foot_m)
{
    add_tube(painted(pen, FINISH_WOOD, 0x4a3424), 8,
             LIST(Knot, {{-head_m - 0.5, yard_y, -0.35}, 0}, {{-head_m - 0.48, yard_y, -0.35}, 0.06},
                  {{0, yard_y, -0.35}, 0.15}, {{head_m + 0.48, yard_y, -0.35}, 0.06},
                  {{head_m + 0.5, yard_y, -0.35}, 0}));
    Sail sail = {{{-head_m, yard_y, -0.45}, {head_m, yard_y, -0.45}, {foot_m, foot_y, -0.45}, {-foot_m, foot_y, -0.45}},
                 {0, 0, -0.25 * head_m},
                 0.75};
    add_surface(painted(pen, FINISH_CANVAS, SAIL), 30, 10, sail_point, &sail);
    for (int side = -1; side <= 1; side += 2) {
        Pen rope = painted(sided(pen, side), FINISH_ROPE, TAR);
        add_rod(rope, 4, VEC(head_m + 0.3, yard_y, -0.35), VEC(0, yard_y + 0.5 * head_m, 0), 0.014);
        add_rope(rope, VEC(head_m, yard_y, -0.25), VEC(0.2, yard_y, -0.2), 0.014, 0.7);
    }
}

static Vec shroud_point(int shroud, double share)
{
    return between(VEC(3.78, 1.5, 0.5 + 0.55 * shroud), VEC(0.25, TOP_Y - 0.2, 0.08 * shroud), share);
}

static void add_shrouds(Pen pen)
{
    enum { SHROUDS = 4, RATLINES = 19 };
    Pen rope = painted(pen, FINISH_ROPE, TAR), lanyard = painted(pen, FINISH_ROPE, HEMP);
    for (int shroud = 0; shroud < SHROUDS; shroud++) {
        Vec foot = shroud_point(shroud, 0);
        add_rod(rope, 5, foot, shroud_point(shroud, 1), 0.024);
        add_rod(lanyard, 5, foot, plus(foot, VEC(0, -0.5, 0)), 0.03);
        add_ball(painted(pen, FINISH_WOOD, 0x553521), 6, foot, VEC(0.05, 0.11, 0.1), 0);
        add_rod(rope, 4, VEC(1.05, TOP_Y, 0.3 * shroud - 0.3), VEC(0.1, 15, 0), 0.016);
    }
    for (int line = 1; line <= RATLINES; line++)
        add_rod(rope, 4, shroud_point(0, line / 21.0), shroud_point(SHROUDS - 1, line / 21.0), 0.012);
    add_rope(rope, VEC(3.75, 1, 3.3), VEC(0.06, 19, 0), 0.016, 0.15);
}

static Point pennant_point(double across, double down, const void *)
{
    double height = (0.5 - down) * (1.1 - 0.9 * across) - 0.5 * across * across;
    return point_at(VEC(1.2 * across + 0.3 * across * sine(700 * across), 20.3 + height, -4 * across), across, down);
}

static void add_pin_rail(Pen pen)
{
    Pen wood = painted(pen, FINISH_WOOD, 0x553521), rope = painted(pen, FINISH_ROPE, HEMP);
    add_box(wood, VEC(0, 0.8, 0.6), VEC(1.6, 0.07, 0.18));
    for (int side = -1; side <= 1; side += 2)
        add_box(wood, VEC(0.65 * side, 0.48, 0.6), VEC(0.13, 0.96, 0.13));
    for (int pin = 0; pin < 4; pin++) {
        double x = 0.3 * pin - 0.45;
        add_rod(rope, 4, VEC(x, 0.8, 0.6), VEC(x, TOP_Y, 0.4), 0.012);
        add_hoop(turned(scaled(moved(rope, VEC(x, 0.6, 0.72)), VEC(0.36, 1, 1)), 0, 90, 0), 8, 0.25, 0.07);
    }
}

void draw_mast(Pen pen)
{
    Pen wood = painted(pen, FINISH_WOOD, SPAR);
    add_lathe(wood, 18,
              LIST(Ring, {0.4, 0}, {0.36, 0.16}, {0.27, 0.2}, {0.21, TOP_Y + 1}, {0.15, TOP_Y + 1}, {0.11, 15.4},
                   {0.05, 21}, {0, 21.05}));
    for (int band = 1; band < 7; band++)
        add_lathe(painted(pen, FINISH_IRON, 0x3c3a38), 18,
                  LIST(Ring, {0.283 - 0.007 * band, 1.25 * band}, {0.283 - 0.007 * band, 1.25 * band + 0.1}));
    add_cylinder(painted(pen, FINISH_PLANKS, 0x553521), 10, VEC(0, TOP_Y - 0.1, 0.35), 1.1, 0.14);
    add_surface(painted(pen, FINISH_CANVAS, 0xc42a1c), 10, 1, pennant_point, nullptr);
    add_pin_rail(pen);

    Pen braced = turned(pen, BRACE_DEG, 0, 0);
    add_square_sail(braced, 8.6, 5.2, 4.3, 5);
    add_square_sail(braced, 14.4, 3.9, 8.8, 5.2);
    add_square_sail(braced, 18.6, 2.6, 14.6, 3.9);
    for (int side = -1; side <= 1; side += 2) {
        add_shrouds(sided(pen, side));
        Vec clew = plus(around(90 + BRACE_DEG, 5 * side, 4.3), around(BRACE_DEG, -0.45, 0));
        add_rope(painted(pen, FINISH_ROPE, HEMP), clew, VEC(3.7 * side, 1.05, 4.6), 0.018, 0.25);
    }
}

static void add_staysail(Pen pen, Vec head, Vec tack, Vec clew, Vec sheet_end)
{
    add_rod(painted(pen, FINISH_ROPE, TAR), 5, head, tack, 0.03);
    Vec peak = between(head, tack, 0.15);
    Sail sail = {{peak, peak, clew, between(head, tack, 0.95)}, {0.7, 0, 0}, 0.2};
    add_surface(painted(pen, FINISH_CANVAS, SAIL), 6, 8, sail_point, &sail);
    add_rope(painted(pen, FINISH_ROPE, HEMP), clew, sheet_end, 0.016, 0.15);
}

/* For masts at z = 0 and, at nine tenths of the height, z = -8. */
void draw_stays(Pen pen)
{
    add_staysail(pen, VEC(0, 17, -8), VEC(0, 6.1, -22.7), VEC(1, 6, -15.5), VEC(2.6, 3.4, -12));
    add_staysail(pen, VEC(0, 13, -8), VEC(0, 4.7, -18.2), VEC(0.9, 5, -12.4), VEC(3.3, 3.2, -10));
    Pen rope = painted(pen, FINISH_ROPE, TAR);
    add_rope(rope, VEC(0, 11.2, 0), VEC(0, 3.5, -7.8), 0.035, 0.15);
    add_rope(rope, VEC(0, 17.3, 0), VEC(0, 10.8, -8), 0.025, 0.15);
    add_rope(rope, VEC(0, 6.1, -22.7), VEC(0, 0.8, -15), 0.025, 0.05);
    for (int side = -1; side <= 1; side += 2)
        add_rope(rope, VEC(0, 20.5, 0), VEC(2.65 * side, 3.9, 12.9), 0.018, 0.4);
}
