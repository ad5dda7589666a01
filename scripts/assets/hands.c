/* A hand is bones blended into one distance field, whose surface is then meshed. The fist closes round the Z axis,
 * with the thumb toward -Z, the back of the hand toward +X and the wrist toward +Y. */
#include "scripts/assets/assets.h"

enum { BONE_LIMIT = 32, CELLS = 38 };
static const double CELL_M = 0.0046;
static const Vec GRID_CORNER = {-0.07, -0.1, -0.09};
static const Vec WRIST = {0.03, 0.078, 0.002};

typedef struct {
    Knot from, to;
    double blend_m;
    bool tip; /* the last of a finger */
} Bone;

typedef struct {
    Bone bones[BONE_LIMIT];
    int bone_count;
    Vec color, tip_color;
} Hand;

static void add_bone(Hand *hand, Bone bone)
{
    hand->bones[hand->bone_count++] = bone;
}

static void add_finger(Hand *hand, Knot root, const Knot joints[4])
{
    add_bone(hand, (Bone){root, joints[0], 0.012, false});
    for (int i = 0; i < 3; i++)
        add_bone(hand, (Bone){joints[i], joints[i + 1], 0.002, i == 2});
}

static Hand posed_hand(bool on_trigger, Vec forearm)
{
    static const double lengths[4] = {0.98, 1.04, 0.98, 0.82}, girths[4] = {1, 1.02, 0.96, 0.86};
    static const Knot trigger_finger[4] = {{{0.036, -0.012, -0.032}, 0.012},
                                           {{0.028, -0.05, -0.046}, 0.01},
                                           {{0.008, -0.066, -0.05}, 0.009},
                                           {{-0.011, -0.064, -0.049}, 0.008}};
    Hand hand = {};
    for (int finger = 0; finger < 4; finger++) {
        static const double curl_deg[4] = {0, 66, 115, 156}, reach[4] = {0.039, 0.038, 0.033, 0.029};
        static const double radii[4] = {0.012, 0.0102, 0.009, 0.008};
        double z = -0.03 + 0.0205 * finger;
        Knot joints[4];
        for (int i = 0; i < 4; i++) {
            double angle_deg = -18 + 3 * finger - curl_deg[i] * lengths[finger];
            joints[i] = (Knot){{reach[i] * cosine(angle_deg), reach[i] * sine(angle_deg), z * (1 - 0.02 * i)},
                               radii[i] * girths[finger]};
        }
        Knot root = {{0.033, 0.06, 0.45 * z + 0.002}, 0.0135};
        add_finger(&hand, root, on_trigger && finger == 0 ? trigger_finger : joints);
    }
    Knot thumb[3] = {
        {{0.004, 0.04, -0.036}, 0.0135}, {{-0.022, 0.026, -0.04}, 0.0112}, {{-0.034, 0.002, -0.04}, 0.0092}};
    add_bone(&hand, (Bone){{{0.024, 0.062, -0.012}, 0.018}, thumb[0], 0.012, false});
    add_bone(&hand, (Bone){thumb[0], thumb[1], 0.004, false});
    add_bone(&hand, (Bone){thumb[1], thumb[2], 0.002, true});
    add_bone(&hand, (Bone){{{0.022, 0.055, 0.018}, 0.014}, {{0.028, 0.015, 0.028}, 0.011}, 0.01, false});
    for (int side = -1; side <= 1; side += 2) {
        Vec start = plus(WRIST, VEC(0, -0.008, 0.008 * side));
        add_bone(&hand, (Bone){{start, 0.0185}, {plus(start, times(forearm, 0.04)), 0.0195}, 0.008, false});
    }
    return hand;
}

static double bone_distance(const Bone *bone, Vec at)
{
    Vec along = minus(bone->to.centre, bone->from.centre), offset = minus(at, bone->from.centre);
    double share = saturate(dot(offset, along) / dot(along, along));
    return length_of(minus(offset, times(along, share))) - mix(bone->from.radius, bone->to.radius, share);
}

static double hand_distance(const Hand *hand, Vec at)
{
    double nearest = 1;
    for (const Bone *bone = hand->bones; bone < hand->bones + hand->bone_count; bone++) {
        double distance = bone_distance(bone, at);
        double overlap = saturate(1 - fabs(distance - nearest) / bone->blend_m);
        nearest = fmin(nearest, distance) - overlap * overlap * bone->blend_m / 4;
    }
    return nearest;
}

static Vec step_along(int axis, double distance)
{
    return VEC(axis == 0 ? distance : 0, axis == 1 ? distance : 0, axis == 2 ? distance : 0);
}

static Vec hand_normal(const Hand *hand, Vec at)
{
    Vec gradient = grey(0);
    for (int axis = 0; axis < 3; axis++) {
        Vec step = step_along(axis, CELL_M / 3);
        double rise = hand_distance(hand, plus(at, step)) - hand_distance(hand, minus(at, step));
        gradient = plus(gradient, step_along(axis, rise));
    }
    return unit(gradient);
}

/* The point of the skin nearest to `at`, darker in creases. */
static Point skin_point(const Hand *hand, Vec at)
{
    for (int i = 0; i < 3; i++)
        at = minus(at, times(hand_normal(hand, at), hand_distance(hand, at)));
    Point point = {.position = at, .color = hand->color, .normal = hand_normal(hand, at)};
    for (const Bone *bone = hand->bones; bone < hand->bones + hand->bone_count; bone++)
        if (bone->tip)
            point.color = between(point.color, hand->tip_color, ease(0.004, 0.001, bone_distance(bone, at)));
    double openness = saturate(hand_distance(hand, plus(at, times(point.normal, 0.008))) / 0.008);
    point.color = product(point.color, between(VEC(0.4, 0.24, 0.2), grey(1), square(openness)));
    return point;
}

typedef struct {
    Pen pen;
    const Hand *hand;
    uint32_t *cell_points; /* one more than the index; zero for none yet */
} Mesher;

static uint32_t cell_point(Mesher *mesher, Vec cell)
{
    uint32_t *known = &mesher->cell_points[(size_t)((cell.x * 2 * CELLS + cell.y) * CELLS + cell.z)];
    if (!*known) {
        Vec centre = plus(GRID_CORNER, times(plus(cell, grey(0.5)), CELL_M));
        *known = 1 + add_point(mesher->pen, skin_point(mesher->hand, centre));
    }
    return *known - 1;
}

/* Surface nets: where the skin crosses an edge of the grid, a quad joins the four cells around that edge. */
static void mesh_corner(Mesher *mesher, Vec corner)
{
    Vec at = plus(GRID_CORNER, times(corner, CELL_M));
    double distance = hand_distance(mesher->hand, at);
    for (int axis = 0; fabs(distance) < 2 * CELL_M && axis < 3; axis++) {
        bool inside = distance < 0;
        if (inside == (hand_distance(mesher->hand, plus(at, step_along(axis, CELL_M))) < 0))
            continue;
        Vec first = step_along((axis + (inside ? 1 : 2)) % 3, 1), second = step_along((axis + (inside ? 2 : 1)) % 3, 1);
        Vec cells[4] = {corner, minus(corner, first), minus(minus(corner, first), second), minus(corner, second)};
        uint32_t quad[4];
        for (int i = 0; i < 4; i++)
            quad[i] = cell_point(mesher, cells[i]);
        add_triangle(mesher->pen, quad[0], quad[1], quad[2]);
        add_triangle(mesher->pen, quad[0], quad[2], quad[3]);
    }
}

/* Returns a pen at the wrist, with +Y along the forearm, which leans `lean_deg` toward the little finger. */
static Pen add_hand(Pen pen, bool on_trigger, double lean_deg, uint32_t color, uint32_t tip_color)
{
    Hand hand = posed_hand(on_trigger, VEC(0, cosine(lean_deg), sine(lean_deg)));
    hand.color = rgb(color);
    hand.tip_color = rgb(tip_color);
    Mesher mesher = {pen, &hand, ARENA_NEW(&pen.model->arena, uint32_t, 2 * CELLS * CELLS * CELLS)};
    for (int x = 1; x < CELLS; x++)
        for (int y = 1; y < 2 * CELLS; y++)
            for (int z = 1; z < CELLS; z++)
                mesh_corner(&mesher, VEC(x, y, z));
    return scaled(turned(moved(pen, WRIST), 0, lean_deg, 0), VEC(0.86, 1, 1.05));
}

/* It ends at the cuff, as in most VR games, since nothing says where the elbow is. */
void draw_sailor_hand(Pen pen)
{
    Pen arm = add_hand(painted(pen, FINISH_SATIN, 0xffffff), false, 0, 0xd9a07c, 0xdb967a);
    add_lathe(painted(arm, FINISH_CLOTH, 0xfffaf0), 28,
              LIST(Ring, {0.02, 0.025}, {0.036, 0.016}, {0.031, 0.034}, {0.034, 0.06}));
    Pen coat = painted(arm, FINISH_CLOTH, 0x2c4470), gold = painted(arm, FINISH_BRASS, 0xe0b058);
    add_lathe(coat, 28,
              LIST(Ring, {0.03, 0.052}, {0.04, 0.048}, {0.044, 0.085}, {0.049, 0.125}, {0.044, 0.128}, {0.04, 0.11},
                   {0, 0.11}));
    add_lathe(gold, 28, LIST(Ring, {0.0478, 0.108}, {0.0494, 0.12}));
    for (int button = 0; button < 3; button++)
        add_ball(gold, 10, around(140 + 40 * button, 0.044, 0.082), grey(0.0055), 0);
}

static Point sleeve_point(double across, double down, const void *)
{
    double along = 1 - down, folds = noise(across + 0.4 * along, along, 3, 14, 2);
    double radius =
        mix(0.033, 0.062, sqrt(along)) * mix(0.88, 1.1, folds) * ease(1.02, 0.97, along) * ease(-0.03, 0.03, along);
    Point point = point_at(around(360 * across, down > 0 ? radius : 0, 0.04 + 0.55 * along * mix(0.5, 1, along)),
                           0.32 * across, 0.55 * down);
    double patch = noise(across, along, 7, 13, 5);
    point.color = times(rgb(patch < 0.38 ? 0x5a6240 : patch < 0.62 ? 0x8c8860 : 0xb0a078), mix(0.6, 1.1, folds));
    return point;
}

static void add_gloved_arm(Pen pen, bool on_trigger, double lean_deg)
{
    Pen arm = add_hand(painted(pen, FINISH_MATTE, 0xffffff), on_trigger, lean_deg, 0x9a7c54, 0x4a4238);
    add_lathe(painted(arm, FINISH_CLOTH, 0x3c3a34), 16,
              LIST(Ring, {0.022, 0.008}, {0.031, 0.012}, {0.032, 0.036}, {0.028, 0.05}));
    add_surface(painted(arm, FINISH_CLOTH, 0xffffff), 16, 26, sleeve_point, nullptr);
    add_ball(painted(pen, FINISH_SATIN, 0x35322e), 10, VEC(0.045, 0.002, 0), VEC(0.008, 0.016, 0.038), 0);
}

void draw_glove(Pen pen)
{
    add_gloved_arm(pen, false, 42);
}

void draw_trigger_glove(Pen pen)
{
    add_gloved_arm(pen, true, 35);
}
