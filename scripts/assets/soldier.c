/* A rifle, and the body of whoever carries it. */
#include "scripts/assets/assets.h"

enum { STEEL = 0x666664, BLACK = 0x2e2d2c, POLYMER = 0x8f7a56 };
static const double BORE_Y = 0.085;

/* Its Y runs forward along the bore, from above the grip. */
static Pen along_bore(Pen pen)
{
    return turned(moved(pen, VEC(0, BORE_Y, 0)), 0, -90, 0);
}

static void add_receiver(Pen pen)
{
    Pen steel = painted(pen, FINISH_IRON, STEEL), black = painted(pen, FINISH_SATIN, BLACK);
    add_slab(steel, 0.036, 0.006,
             LIST(Corner, {-0.17, 0.068}, {0.04, 0.068}, {0.04, 0.09}, {0.02, 0.106}, {-0.17, 0.106}));
    add_slab(shaded(steel, 0.7), 0.031, 0.002,
             LIST(Corner, {-0.16, 0.04}, {0.015, 0.04}, {0.038, 0.07}, {-0.16, 0.07}));
    add_slab(shaded(steel, 0.7), 0.035, 0.003,
             LIST(Corner, {-0.162, 0.018}, {-0.086, 0.008}, {-0.086, 0.06}, {-0.162, 0.06}));
    add_bevelled_box(black, VEC(0, 0.1, 0.036), VEC(0.044, 0.007, 0.012), 0.002);
    add_box(black, VEC(0.018, 0.087, -0.09), VEC(0.002, 0.016, 0.07));
    add_bevelled_box(black, VEC(-0.019, 0.064, -0.078), VEC(0.005, 0.024, 0.012), 0.001);
    add_bevelled_box(black, VEC(-0.018, 0.054, -0.012), VEC(0.005, 0.007, 0.026), 0.001);
    for (int pin = 0; pin < 3; pin++)
        add_cylinder(turned(moved(shaded(steel, 2.5), VEC(0, 0.06, 0.018 - 0.084 * pin)), 0, 0, 90), 8,
                     VEC(0, -0.019, 0), 0.003, 0.038);
    add_tube(black, 5,
             LIST(Knot, {{0, 0.004, -0.018}, 0.003}, {{0, 0.002, -0.07}, 0.003}, {{0, 0.012, -0.088}, 0.003}));
    add_tube(steel, 5,
             LIST(Knot, {{0, 0.042, -0.052}, 0.004}, {{0, 0.024, -0.052}, 0.003}, {{0, 0.013, -0.06}, 0.002}));
}

static void add_rail(Pen pen)
{
    Pen steel = shaded(painted(pen, FINISH_IRON, STEEL), 0.7);
    add_box(steel, VEC(0, 0.108, -0.2), VEC(0.016, 0.008, 0.44));
    for (int tooth = 0; tooth < 36; tooth++)
        add_box(shaded(steel, 1.5), VEC(0, 0.1135, 0.014 - 0.012 * tooth), VEC(0.021, 0.004, 0.007));
}

static void add_fore_end(Pen pen)
{
    Pen guard = turned(moved(painted(pen, FINISH_SATIN, POLYMER), VEC(0, BORE_Y - 0.002, -0.298)), 90, 0, 0);
    add_slab(guard, 0.256, 0.003,
             LIST(Corner, {-0.01, -0.023}, {0.01, -0.023}, {0.022, -0.01}, {0.022, 0.01}, {0.01, 0.023}, {-0.01, 0.023},
                  {-0.022, 0.01}, {-0.022, -0.01}));
    Pen black = painted(pen, FINISH_MATTE, 0x151515);
    for (int slot = 0; slot < 6; slot++) {
        Pen vent = moved(black, VEC(0, BORE_Y - 0.002, -0.198 - 0.04 * slot));
        add_box(vent, grey(0), VEC(0.0446, 0.008, 0.028));
        for (int side = -1; side <= 1; side += 2)
            add_box(turned(vent, 0, 0, 44 * side), grey(0), VEC(0.0466, 0.006, 0.028));
    }
    add_lathe(along_bore(painted(pen, FINISH_IRON, STEEL)), 12,
              LIST(Ring, {0.014, 0.42}, {0.014, 0.45}, {0.009, 0.452}, {0.009, 0.55}, {0.013, 0.552}, {0.013, 0.61},
                   {0, 0.61}));
}

static void add_furniture(Pen pen)
{
    Pen polymer = painted(pen, FINISH_SATIN, POLYMER), black = painted(pen, FINISH_SATIN, BLACK);
    add_bevelled_box(turned(polymer, 0, -20, 0), VEC(0, -0.004, 0), VEC(0.03, 0.11, 0.042), 0.008);
    for (int link = 0; link < 4; link++)
        add_bevelled_box(turned(moved(black, VEC(0, 0.02, -0.52)), 0, 5 * link, 0), VEC(0, -0.012, 0.396),
                         VEC(0.025 + 0.002 * (link % 2), 0.04, 0.066), 0.003);
    add_lathe(along_bore(black), 16, LIST(Ring, {0.015, -0.2}, {0.015, -0.05}, {0.018, -0.05}, {0.018, -0.038}));
    add_lathe(along_bore(polymer), 12, LIST(Ring, {0.02, -0.26}, {0.021, -0.14}, {0.018, -0.12}, {0, -0.12}));
    add_slab(polymer, 0.016, 0.004, LIST(Corner, {0.13, 0.06}, {0.24, 0}, {0.26, 0}, {0.26, 0.08}, {0.13, 0.08}));
    add_ball(black, 18, VEC(0, 0.052, 0.26), VEC(0.025, 0.066, 0.014), 0);
}

void draw_rifle(Pen pen)
{
    add_receiver(pen);
    add_rail(pen);
    add_fore_end(pen);
    add_furniture(pen);
}

static void add_boot(Pen pen)
{
    Pen leather = painted(pen, FINISH_SATIN, 0x7a5a3a);
    add_cylinder(scaled(painted(pen, FINISH_MATTE, 0x2a2622), VEC(0.38, 1, 1)), 16, VEC(0, 0, -0.07), 0.158, 0.028);
    add_ball(leather, 12, VEC(0, 0.035, -0.1), VEC(0.054, 0.05, 0.12), 0);
    add_tube(leather, 10,
             LIST(Knot, {{0, 0.03, -0.13}, 0.04}, {{0, 0.06, -0.04}, 0.053}, {{0, 0.13, 0.01}, 0.053},
                  {{0, 0.26, 0.01}, 0.056}));
    add_ball(leather, 8, VEC(0, 0.06, 0.025), VEC(0.048, 0.07, 0.058), 0);
    for (int lace = 0; lace < 5; lace++) {
        Vec middle = {0, 0.09 + 0.013 * lace, -0.118 + 0.015 * lace};
        add_rod(painted(pen, FINISH_MATTE, 0x2a2622), 4, plus(middle, VEC(-0.024, 0, 0)),
                plus(middle, VEC(0.024, 0, 0)), 0.0035);
    }
}

/* `stride_m` puts the foot forward. */
static void add_leg(Pen pen, double stride_m)
{
    Vec foot = {0.14, 0, -stride_m}, knee = {0.125, 0.52, 0.05 - 0.7 * stride_m};
    add_boot(turned(moved(pen, foot), -10, 0, 0));
    add_tube(painted(pen, FINISH_CLOTH, 0x7f7d58), 12,
             LIST(Knot, {plus(foot, VEC(0, 0.19, 0.01)), 0.05}, {plus(foot, VEC(0, 0.24, 0.015)), 0.068}, {knee, 0.07},
                  {{0.11, 0.75, 0.13 - 0.3 * stride_m}, 0.088}, {{0.09, 1, 0.2}, 0.1}));
    add_bevelled_box(painted(pen, FINISH_CLOTH, 0x68684a), VEC(0.195, 0.72, 0.12 - 0.35 * stride_m),
                     VEC(0.04, 0.17, 0.12), 0.012);
    add_ball(painted(pen, FINISH_SATIN, 0x35322e), 10, plus(knee, VEC(0, 0, -0.05)), VEC(0.056, 0.08, 0.036), 0);
}

/* The trunk and head stand behind the eyes, out of their way, and are there for their shadow. */
void draw_body(Pen pen)
{
    pen = moved(pen, VEC(0, -1.65, 0));
    add_leg(pen, 0.16);
    add_leg(sided(pen, -1), 0.3);
    Pen cloth = painted(pen, FINISH_CLOTH, 0x6c6c4c);
    add_lathe(scaled(moved(cloth, VEC(0, 0, 0.22)), VEC(1, 1, 0.6)), 12,
              LIST(Ring, {0, 0.88}, {0.19, 0.95}, {0.18, 1.1}, {0.23, 1.38}, {0.19, 1.47}, {0.06, 1.52}, {0.06, 1.6}));
    add_ball(cloth, 10, VEC(0, 1.67, 0.22), grey(0.115), 0);
}
