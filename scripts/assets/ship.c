/* A brig's hull, what stands on her deck, and her boat. */
#include "scripts/assets/assets.h"

static const double BOW_Z = -15, STERN_Z = 13, BREAK_Z = 6; /* the quarterdeck starts at the break */
static const double DECK_Y = 2, QUARTERDECK_Y = 3, BULWARK_M = 0.16;
static const double FIRST_PORT_Z = -6.4, PORT_STEP_M = 2.6, PORT_WIDTH_M = 0.7, PORT_SILL_Y = 2.3, PORT_TOP_Y = 2.82;
enum { PORT_COUNT = 5 };
enum { OAK = 0x8a5c36, DARK_OAK = 0x553521, DECK = 0xd9b98c, RED = 0x9c3a2a, OCHRE = 0xe0a83e, NAVY = 0x24384e };

/* On the starboard side. Above the deck, the sheer lifts the bow. */
static Vec hull_point(double z, double y, double inset)
{
    double fore = saturate((-5 - z) / (-5 - BOW_Z)), aft = saturate((z - 5) / (STERN_Z - 5));
    double low = square(saturate((1.6 - y) / 2.6));
    double half_beam = 3.8 * (1 - fore * fore * fore) * (1 - 0.27 * aft * aft) * (1 - low * (0.25 + 0.4 * aft));
    return VEC(fmax(half_beam - inset, 0), y + 0.8 * fore * fore * saturate(y - DECK_Y), z + 2.5 * low * fore);
}

/* A strip of the side, or of a deck. An inset is measured inward from the outer skin. */
typedef struct {
    double from_z, to_z, top_y, bottom_y;
    double top_inset, bottom_inset;
} Strake;

static Point strake_point(double across, double down, const void *context)
{
    const Strake *strake = context;
    double z = mix(strake->from_z, strake->to_z, across), y = mix(strake->top_y, strake->bottom_y, down);
    Point point = point_at(hull_point(z, y, mix(strake->top_inset, strake->bottom_inset, down)), z, -y);
    if (strake->top_y == strake->bottom_y)
        point.v = point.position.x;
    return point;
}

/* It faces outboard if it runs forward, and inboard if it runs aft. */
static void add_strake(Pen pen, Strake strake)
{
    int columns = (int)ceil(fabs(strake.to_z - strake.from_z) / 1.1);
    add_surface(pen, columns, strake.top_y - strake.bottom_y > 1 ? 3 : 1, strake_point, &strake);
}

static void add_bulwark(Pen pen, double fore_z, double aft_z, double top_y, double bottom_y, uint32_t outside)
{
    add_strake(painted(pen, FINISH_PLANKS, outside), (Strake){aft_z, fore_z, top_y, bottom_y, 0, 0});
    add_strake(painted(pen, FINISH_PLANKS, RED), (Strake){fore_z, aft_z, top_y, bottom_y, BULWARK_M, BULWARK_M});
}

/* A rail of square section that follows the side. */
static void add_moulding(Pen pen, double fore_z, double aft_z, double y, double outer, double inner)
{
    add_strake(pen, (Strake){aft_z, fore_z, y, y, inner, outer});
    add_strake(shaded(pen, 0.8), (Strake){aft_z, fore_z, y, y - 0.08, outer, outer});
    add_strake(shaded(pen, 0.8), (Strake){fore_z, aft_z, y, y - 0.08, inner, inner});
}

static void add_gun_ports(Pen pen)
{
    double solid_from_z = BOW_Z;
    for (int port = 0; port < PORT_COUNT; port++) {
        double z = FIRST_PORT_Z + port * PORT_STEP_M, x = hull_point(z, PORT_SILL_Y, BULWARK_M / 2).x;
        add_bulwark(pen, solid_from_z, z - PORT_WIDTH_M / 2, PORT_TOP_Y, PORT_SILL_Y, OCHRE);
        solid_from_z = z + PORT_WIDTH_M / 2;
        Pen frame = painted(pen, FINISH_WOOD, DARK_OAK);
        add_box(frame, VEC(x, PORT_SILL_Y, z), VEC(0.2, 0.05, PORT_WIDTH_M));
        for (int end = -1; end <= 1; end += 2)
            add_box(frame, VEC(x - 0.04, 2.5, z + end * (PORT_WIDTH_M / 2 + 0.05)), VEC(0.28, 0.98, 0.12));
    }
    add_bulwark(pen, solid_from_z, STERN_Z, PORT_TOP_Y, PORT_SILL_Y, OCHRE);
}

static void add_side(Pen pen)
{
    add_strake(painted(pen, FINISH_PLANKS, 0x3d2c22), (Strake){STERN_Z, BOW_Z, 1.5, -1, 0, 0});
    add_strake(painted(pen, FINISH_PLANKS, NAVY), (Strake){STERN_Z, BOW_Z, DECK_Y, 1.5, 0, 0});
    add_bulwark(pen, BOW_Z, STERN_Z, PORT_SILL_Y, DECK_Y, OCHRE);
    add_gun_ports(pen);
    add_bulwark(pen, BOW_Z, STERN_Z, QUARTERDECK_Y, PORT_TOP_Y, NAVY);
    add_moulding(painted(pen, FINISH_WOOD, OAK), BOW_Z, STERN_Z, QUARTERDECK_Y + 0.05, -0.07, 0.27);
    add_moulding(painted(pen, FINISH_WOOD, 0xe8dcc0), BOW_Z, STERN_Z, 1.55, -0.06, 0);
    add_polygon(painted(pen, FINISH_PLANKS, NAVY),
                LIST(Vec, {0, -1, STERN_Z}, hull_point(STERN_Z, -1, 0), hull_point(STERN_Z, 0.6, 0),
                     hull_point(STERN_Z, 1.5, 0), hull_point(STERN_Z, QUARTERDECK_Y, 0), {0, QUARTERDECK_Y, STERN_Z}));
    for (int window = 0; window < 3; window++)
        add_box(painted(pen, FINISH_FLAME, 0), VEC(0.42 + 0.84 * window, 2.2, STERN_Z), VEC(0.55, 0.7, 0.06));
}

/* Darker toward the sides, where less of the sky reaches. */
static Point deck_point(double across, double down, const void *context)
{
    const Strake *deck = context;
    Vec edge = hull_point(mix(deck->from_z, deck->to_z, down), deck->top_y, BULWARK_M / 2);
    double x = edge.x * sine(180 * across - 90);
    Point point = point_at(VEC(x, edge.y, edge.z), edge.z, x);
    point.color = grey(mix(1, 0.55, ease(1.2, 0, edge.x - fabs(x))) * mix(0.8, 1.05, noise(across, down, 5, 9, 1)));
    return point;
}

void draw_hull(Pen pen)
{
    for (int side = -1; side <= 1; side += 2)
        add_side(sided(pen, side));
    Pen deck = painted(pen, FINISH_PLANKS, DECK);
    add_surface(deck, 8, 20, deck_point, &(Strake){BOW_Z, BREAK_Z, .top_y = DECK_Y});
    add_surface(deck, 8, 6, deck_point, &(Strake){BREAK_Z, STERN_Z, .top_y = QUARTERDECK_Y});
    add_box(painted(pen, FINISH_PLANKS, RED), VEC(0, 2.49, BREAK_Z + 0.05), VEC(7.3, 1, 0.1));
    add_tube(painted(pen, FINISH_WOOD, OAK), 8, LIST(Knot, {{0, 2.6, -12}, 0.24}, {{0, 6.2, -23}, 0.08}));
    add_slab(painted(pen, FINISH_WOOD, DARK_OAK), 0.3, 0,
             LIST(Corner, {-12.2, -1}, {-14.4, 3.6}, {-16.8, 3.8}, {-15.2, 1}, {-13, -1}));
}

static void draw_baluster(Pen pen)
{
    add_lathe(painted(pen, FINISH_WOOD, 0xe9dcc0), 14,
              LIST(Ring, {0.045, 0}, {0.045, 0.1}, {0.026, 0.13}, {0.05, 0.22}, {0.055, 0.3}, {0.036, 0.45},
                   {0.024, 0.62}, {0.04, 0.66}, {0.026, 0.7}, {0.042, 0.74}, {0.042, 0.82}));
    darken_foot(pen, 0.3);
}

static void draw_post(Pen pen)
{
    add_bevelled_box(painted(pen, FINISH_WOOD, OAK), VEC(0, 0.48, 0), VEC(0.15, 0.96, 0.15), 0.012);
    add_lathe(painted(pen, FINISH_BRASS, 0xd8a850), 18,
              LIST(Ring, {0.06, 0.96}, {0.03, 0.985}, {0.052, 1.015}, {0.06, 1.05}, {0.042, 1.09}, {0, 1.105}));
}

/* Along a line of posts on the quarterdeck. */
static void add_balustrade(Pen pen, Pen baluster, Pen post, const Vec *posts, int count)
{
    pen = moved(pen, VEC(0, QUARTERDECK_Y, 0));
    for (int i = 0; i < count; i++) {
        place_copy(moved(pen, posts[i]), post);
        if (i == 0)
            continue;
        Vec from = posts[i - 1], to = posts[i];
        int gaps = (int)(length_of(minus(to, from)) / 0.26);
        for (int gap = 1; gap < gaps; gap++)
            place_copy(moved(pen, between(from, to, (double)gap / gaps)), baluster);
        Pen rail = painted(pen, FINISH_WOOD, OAK);
        add_rod(scaled(moved(rail, VEC(0, 0.84, 0)), VEC(1, 0.6, 1)), 10, from, to, 0.07);
        add_rod(scaled(moved(rail, VEC(0, 0.03, 0)), VEC(1, 0.6, 1)), 6, from, to, 0.07);
    }
}

static void add_wheel(Pen pen)
{
    Pen wood = painted(pen, FINISH_WOOD, OAK), wheel = turned(moved(wood, VEC(0, 0.95, 0.2)), 0, 90, 0);
    add_bevelled_box(wood, VEC(0, 0.55, 0), VEC(0.26, 1.1, 0.22), 0.02);
    add_hoop(wheel, 24, 0.48, 0.08);
    add_cylinder(painted(wheel, FINISH_BRASS, 0xd8a850), 12, VEC(0, -0.1, 0), 0.09, 0.16);
    for (int spoke = 0; spoke < 8; spoke++)
        add_lathe(turned(wheel, 45 * spoke, 90, 0), 6, LIST(Ring, {0.024, 0}, {0.016, 0.55}, {0.026, 0.64}, {0, 0.69}));
}

static void add_hatch(Pen pen)
{
    Pen wood = painted(pen, FINISH_WOOD, 0xb58c5c);
    add_bevelled_box(painted(pen, FINISH_WOOD, DARK_OAK), VEC(0, 0.1, 0), VEC(1.9, 0.2, 1.9), 0.02);
    add_box(painted(pen, FINISH_MATTE, 0x100c08), VEC(0, 0.2, 0), VEC(1.62, 0.01, 1.62));
    for (int bar = -5; bar <= 5; bar++) {
        add_box(wood, VEC(0.16 * bar, 0.22, 0), VEC(0.07, 0.04, 1.67));
        add_box(wood, VEC(0, 0.215, 0.16 * bar), VEC(1.66, 0.04, 0.07));
    }
}

static void add_capstan(Pen pen)
{
    add_lathe(
        painted(pen, FINISH_PLANKS, OAK), 12,
        LIST(Ring, {0.5, 0}, {0.5, 0.1}, {0.36, 0.14}, {0.26, 0.5}, {0.3, 0.8}, {0.44, 0.82}, {0.44, 1}, {0, 1.06}));
    for (int bar = 0; bar < 3; bar++)
        add_rod(painted(pen, FINISH_WOOD, DECK), 6, around(60 * bar, 1.1, 0.91), around(60 * bar, -1.1, 0.91), 0.035);
}

void draw_deck_fittings(Pen pen)
{
    Pen baluster = new_piece(pen.model), post = new_piece(pen.model);
    draw_baluster(baluster);
    draw_post(post);
    add_balustrade(pen, baluster, post,
                   LIST(Vec, {-0.6, 0, 6.1}, {-3.65, 0, 6.1}, {-3.5, 0, 8.4}, {-3.15, 0, 10.7}, {-2.65, 0, 12.9},
                        {0, 0, 12.9}, {2.65, 0, 12.9}, {3.15, 0, 10.7}, {3.5, 0, 8.4}, {3.65, 0, 6.1}, {2.1, 0, 6.1},
                        {0.6, 0, 6.1}));
    for (int step = 1; step < 5; step++)
        add_bevelled_box(painted(pen, FINISH_WOOD, 0xb58c5c),
                         VEC(0, QUARTERDECK_Y - 0.2 * step - 0.1, BREAK_Z - 0.13 * step), VEC(1.1, 0.2, 0.26 * step),
                         0.01);
    add_wheel(moved(pen, VEC(0, QUARTERDECK_Y, 8.6)));
    add_hatch(moved(pen, VEC(0, DECK_Y, 3)));
    add_capstan(moved(pen, VEC(0, DECK_Y, -11)));
}

/* From the port gunwale round the keel to the starboard one. `inside` is 1 for the inner face. */
static Point boat_point(double across, double down, const void *context)
{
    double inside = *(const double *)context, along = 2 * down - 1, angle_deg = 180 * mix(across, 1 - across, inside);
    double fullness = 1 - square(along) * fabs(along);
    Vec position = {-(0.8 - 0.05 * inside) * fullness * cosine(angle_deg),
                    0.7 + 0.18 * square(along) - (0.7 - 0.25 * inside) * sqrt(fullness) * sine(angle_deg),
                    -2.3 * along};
    return point_at(position, position.z, 2.3 * across);
}

void draw_boat(Pen pen)
{
    add_surface(painted(pen, FINISH_PLANKS, 0xeae4d4), 8, 12, boat_point, &(double){});
    add_surface(painted(pen, FINISH_PLANKS, 0xb58c5c), 8, 12, boat_point, &(double){1});
    for (int side = 0; side <= 1; side++) {
        Knot gunwale[13];
        for (int i = 0; i < 13; i++)
            gunwale[i] = (Knot){boat_point(side, i / 12.0, &(double){}).position, 0.06};
        add_tube(painted(pen, FINISH_WOOD, 0x2f6a70), 5, gunwale, 13);
    }
    for (int seat = -1; seat <= 1; seat++)
        add_box(painted(pen, FINISH_WOOD, OAK), VEC(0, 0.62, seat), VEC(1.38, 0.04, 0.26));
}
