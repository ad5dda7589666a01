#include "scripts/assets/model.h"

Pen new_piece(Model *model)
{
    ARENA_APPEND(&model->arena, model->pieces, model->piece_count, (Piece){});
    return (Pen){model, model->piece_count - 1, TRANSFORM_IDENTITY, FINISH_MATTE, grey(1)};
}

void place_copy(Pen pen, Pen original)
{
    Model *model = pen.model;
    ARENA_APPEND(&model->arena, model->copies, model->copy_count, (Copy){original.piece, pen.piece_from_pen});
}

Pen painted(Pen pen, Finish finish, uint32_t hex)
{
    pen.finish = finish;
    pen.color = rgb(hex);
    return pen;
}

Pen shaded(Pen pen, double brightness)
{
    pen.color = times(pen.color, brightness);
    return pen;
}

static Pen transformed(Pen pen, Transform step)
{
    pen.piece_from_pen = transform_multiply(&pen.piece_from_pen, &step);
    return pen;
}

Pen moved(Pen pen, Vec offset)
{
    return transformed(pen, (Transform){{{1, 0, 0, offset.x}, {0, 1, 0, offset.y}, {0, 0, 1, offset.z}}});
}

Pen turned(Pen pen, double yaw_deg, double pitch_deg, double roll_deg)
{
    Angles angles = {(float)yaw_deg, (float)pitch_deg, (float)roll_deg};
    return transformed(pen, transform_of(rotation_from_angles(angles), vec3_of(1, 1, 1)));
}

Pen scaled(Pen pen, Vec scale)
{
    return transformed(pen, (Transform){{{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}}});
}

Pen sided(Pen pen, int side)
{
    return scaled(pen, VEC(side, 1, 1));
}

static double apply_row(const double row[4], Vec position)
{
    return dot(VEC(row[0], row[1], row[2]), position) + row[3];
}

uint32_t add_point(Pen pen, Point point)
{
    Part *part = part_of(pen);
    const Transform *place = &pen.piece_from_pen;
    point.position = VEC(apply_row(place->at[0], point.position), apply_row(place->at[1], point.position),
                         apply_row(place->at[2], point.position));
    point.color = product(point.color, pen.color);
    size_t index = part->point_count;
    ARENA_APPEND(&pen.model->arena, part->face_normals, index, grey(0));
    ARENA_APPEND(&pen.model->arena, part->points, part->point_count, point);
    return (uint32_t)index - 1;
}

void add_triangle(Pen pen, uint32_t a, uint32_t b, uint32_t c)
{
    Part *part = part_of(pen);
    bool mirrored = transform_determinant(&pen.piece_from_pen) < 0;
    uint32_t corners[3] = {a, mirrored ? c : b, mirrored ? b : c};
    Vec origin = part->points[a].position;
    Vec normal =
        cross(minus(part->points[corners[1]].position, origin), minus(part->points[corners[2]].position, origin));
    if (length_of(normal) < 1e-12)
        return;
    for (int i = 0; i < 3; i++) {
        part->face_normals[corners[i]] = plus(part->face_normals[corners[i]], unit(normal));
        ARENA_APPEND(&pen.model->arena, part->indices, part->index_count, corners[i]);
    }
}

void weld_points(Pen pen, uint32_t a, uint32_t b)
{
    Vec *normals = part_of(pen)->face_normals;
    normals[a] = normals[b] = plus(normals[a], normals[b]);
}

void darken_foot(Pen pen, double height_m)
{
    for (pen.finish = 0; pen.finish < FINISH_COUNT; pen.finish++) {
        Part *part = part_of(pen);
        for (size_t i = 0; i < part->point_count; i++) {
            Point *point = &part->points[i];
            point->color = times(point->color, mix(0.45, 1, ease(0, height_m, point->position.y)));
        }
    }
}
