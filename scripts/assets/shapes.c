#include "scripts/assets/shapes.h"

enum { CORNER_LIMIT = 16 };

/* Joins the points that were added row by row from `first`. */
static void join_grid(Pen pen, uint32_t first, int columns, int rows)
{
    uint32_t stride = (uint32_t)columns + 1;
    for (uint32_t row = 0; row < (uint32_t)rows; row++) {
        for (uint32_t above = first + row * stride; above < first + (row + 1) * stride - 1; above++) {
            add_triangle(pen, above, above + stride, above + 1);
            add_triangle(pen, above + 1, above + stride, above + stride + 1);
        }
    }
    const Point *points = part_of(pen)->points;
    for (uint32_t left = first; left <= first + (uint32_t)rows * stride; left += stride)
        if (length_of(minus(points[left].position, points[left + stride - 1].position)) < 1e-9)
            weld_points(pen, left, left + stride - 1);
}

static uint32_t next_point(Pen pen)
{
    return (uint32_t)part_of(pen)->point_count;
}

void add_surface(Pen pen, int columns, int rows, Surface *surface, const void *context)
{
    uint32_t first = next_point(pen);
    for (int row = 0; row <= rows; row++)
        for (int column = 0; column <= columns; column++)
            add_point(pen, surface((double)column / columns, (double)row / rows, context));
    join_grid(pen, first, columns, rows);
}

static Vec longest_edge(const Vec *corners, int count)
{
    Vec longest = grey(0);
    for (int i = 0; i < count; i++) {
        Vec edge = minus(corners[(i + 1) % count], corners[i]);
        if (length_of(edge) > length_of(longest))
            longest = edge;
    }
    return longest;
}

void add_polygon(Pen pen, const Vec *corners, int count)
{
    Vec normal = unit(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
    Vec level = fabs(normal.y) > 0.99 ? VEC(0, 0, 1) : cross(VEC(0, 1, 0), normal);
    Vec right = unit(pen.finish == FINISH_WOOD ? longest_edge(corners, count) : level), down = cross(right, normal);
    uint32_t first = next_point(pen);
    for (int i = 0; i < count; i++)
        add_point(pen, point_at(corners[i], dot(corners[i], right), dot(corners[i], down)));
    for (uint32_t i = 2; i < (uint32_t)count; i++)
        add_triangle(pen, first, first + i - 1, first + i);
}

static Point card_point(double across, double down, const void *normal)
{
    Point point = point_at(VEC(across - 0.5, 0.5 - down, 0), across, down);
    point.normal = *(const Vec *)normal;
    return point;
}

void add_card(Pen pen, Vec normal)
{
    add_surface(pen, 1, 1, card_point, &normal);
}

static Vec in_plane(Corner corner)
{
    return VEC(0, corner.y, corner.z);
}

/* The corner, moved so that both of its edges come `distance` inward. */
static Vec inset_corner(const Corner *outline, int count, int index, double distance)
{
    Vec corner = in_plane(outline[index]);
    Vec before = unit(cross(VEC(-1, 0, 0), minus(corner, in_plane(outline[(index + count - 1) % count]))));
    Vec after = unit(cross(VEC(-1, 0, 0), minus(in_plane(outline[(index + 1) % count]), corner)));
    return plus(corner, times(plus(before, after), distance / (1 + dot(before, after))));
}

void add_slab(Pen pen, double width, double bevel, const Corner *outline, int count)
{
    Vec layers[4][CORNER_LIMIT] = {}, back[CORNER_LIMIT] = {};
    for (int i = 0; i < count; i++) {
        Vec inner = inset_corner(outline, count, i, bevel), outer = in_plane(outline[i]);
        layers[0][i] = plus(inner, VEC(-width / 2, 0, 0));
        layers[1][i] = plus(outer, VEC(bevel - width / 2, 0, 0));
        layers[2][i] = plus(outer, VEC(width / 2 - bevel, 0, 0));
        layers[3][i] = back[count - 1 - i] = plus(inner, VEC(width / 2, 0, 0));
    }
    add_polygon(pen, layers[0], count);
    add_polygon(pen, back, count);
    for (int layer = 0; layer < 3; layer++) {
        const Vec *near = layers[layer], *far = layers[layer + 1];
        /* Edges wear brighter. */
        Pen face = layer == 1 ? pen : shaded(pen, 1.3);
        for (int i = 0; (layer == 1 || bevel > 0) && i < count; i++)
            add_polygon(face, LIST(Vec, near[i], far[i], far[(i + 1) % count], near[(i + 1) % count]));
    }
}

void add_bevelled_box(Pen pen, Vec centre, Vec size, double bevel)
{
    double z = size.z / 2, y = size.y / 2;
    add_slab(moved(pen, centre), size.x, bevel, LIST(Corner, {-z, -y}, {z, -y}, {z, y}, {-z, y}));
}

void add_box(Pen pen, Vec centre, Vec size)
{
    add_bevelled_box(pen, centre, size, 0);
}

static Vec outline_step(Ring from, Ring to)
{
    return VEC(to.radius - from.radius, to.y - from.y, 0);
}

void add_lathe(Pen pen, int sides, const Ring *outline, int count)
{
    double girth = 0, along = 0;
    for (int i = 0; i < count; i++)
        girth = fmax(girth, 2 * M_PI * outline[i].radius);
    bool grain_upright = pen.finish == FINISH_WOOD || pen.finish == FINISH_PLANKS;
    uint32_t first = next_point(pen);
    int rows = -1;
    for (int i = count - 1; i >= 0; i--) {
        Vec above = outline_step(outline[i], outline[i < count - 1 ? i + 1 : i]);
        bool sharp = i > 0 && i < count - 1 && dot(unit(above), unit(outline_step(outline[i - 1], outline[i]))) < 0.6;
        along += length_of(above);
        for (int copy = 0; copy <= sharp; copy++, rows++) {
            for (int side = 0; side <= sides; side++) {
                Vec position = around(360.0 * side / sides, outline[i].radius, outline[i].y);
                double across = girth * side / sides;
                add_point(pen, grain_upright ? point_at(position, along, across) : point_at(position, across, along));
            }
        }
    }
    join_grid(pen, first, sides, rows);
}

void add_cylinder(Pen pen, int sides, Vec foot, double radius, double height)
{
    add_lathe(moved(pen, foot), sides, LIST(Ring, {0, 0}, {radius, 0}, {radius, height}, {0, height}));
}

typedef struct {
    Vec radii;
    double lumps;
    int seed;
} Ball;

static Point ball_point(double across, double down, const void *context)
{
    const Ball *ball = context;
    double lump = (2 * noise(across, down, 5, 4, ball->seed) - 1) * sine(180 * down);
    Vec direction = around(360 * across, sine(180 * down), cosine(180 * down));
    Point point = point_at(times(product(direction, ball->radii), 1 + ball->lumps * lump),
                           2 * M_PI * ball->radii.x * across, M_PI * ball->radii.y * down);
    point.color = grey(1 + ball->lumps * (lump - 1.6 * down));
    return point;
}

void add_ball(Pen pen, int sides, Vec centre, Vec radii, double lumps)
{
    add_surface(moved(pen, centre), sides, (sides + 2) / 2, ball_point, &(Ball){radii, lumps, (int)next_point(pen)});
}

void add_tube(Pen pen, int sides, const Knot *knots, int count)
{
    uint32_t first = next_point(pen);
    Vec right = {0.8, 0.01, 0.6};
    double along = 0, girth = pen.finish == FINISH_ROPE ? 0.06 : 2 * M_PI * knots[count / 2].radius;
    for (int i = 0; i < count; i++) {
        Vec before = knots[i > 0 ? i - 1 : i].centre;
        Vec ahead = unit(minus(knots[i < count - 1 ? i + 1 : i].centre, before));
        Vec up = unit(cross(right, ahead));
        right = cross(ahead, up);
        along += length_of(minus(knots[i].centre, before));
        for (int side = 0; side <= sides; side++) {
            double angle_deg = 360.0 * side / sides;
            Vec outward = plus(times(right, cosine(angle_deg)), times(up, sine(angle_deg)));
            Vec position = plus(knots[i].centre, times(outward, knots[i].radius));
            add_point(pen, point_at(position, along, girth * side / sides));
        }
    }
    join_grid(pen, first, sides, count - 1);
}

void add_rod(Pen pen, int sides, Vec from, Vec to, double radius)
{
    add_tube(pen, sides, LIST(Knot, {from, radius}, {to, radius}));
}

void add_rope(Pen pen, Vec from, Vec to, double radius, double sag)
{
    enum { STEPS = 6 };
    Knot knots[STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        double share = (double)i / STEPS;
        knots[i] = (Knot){plus(between(from, to, share), VEC(0, -4 * sag * share * (1 - share), 0)), radius};
    }
    add_tube(pen, 4, knots, STEPS + 1);
}

static Point hoop_point(double across, double down, const void *context)
{
    const Ring *hoop = context;
    Vec position =
        around(360 * across, hoop->radius + hoop->y * sine(360 * down + 225), hoop->y * cosine(360 * down + 225));
    return point_at(position, 2 * M_PI * hoop->radius * across, 0.06 * down);
}

void add_hoop(Pen pen, int sides, double radius, double thickness)
{
    add_surface(pen, sides, 5, hoop_point, &(Ring){radius, thickness / 2});
}
