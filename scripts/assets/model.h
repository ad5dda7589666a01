/* A model under construction, and the pen that draws into it. */
#pragma once

#include "bench/base/files.h"
#include "scripts/assets/maths.h"

/* Each becomes a glTF material. Colour is in the vertices, so one finish serves many things. */
typedef enum {
    FINISH_MATTE,
    FINISH_SATIN,
    FINISH_BRASS,
    FINISH_IRON,
    FINISH_FLAME,
    FINISH_GLASS,
    FINISH_WOOD,
    FINISH_PLANKS,
    FINISH_ROPE,
    FINISH_CANVAS,
    FINISH_CLOTH,
    FINISH_NET,
    FINISH_MASONRY,
    FINISH_TILES,
    FINISH_PLASTER,
    FINISH_LAND,
    FINISH_LEAVES,
    FINISH_FROND,
    FINISH_COUNT
} Finish;

typedef struct {
    Vec position;
    double u, v; /* of the texture, in metres */
    Vec color;
    Vec normal; /* in the model's space; zero takes it from the triangles */
} Point;

typedef struct {
    Point *points;
    Vec *face_normals; /* for each point, the sum over its triangles */
    uint32_t *indices;
    size_t point_count, index_count;
} Part;

/* A glTF mesh. */
typedef struct {
    Part parts[FINISH_COUNT];
} Piece;

typedef struct {
    size_t piece;
    Transform model_from_piece;
} Copy;

typedef struct {
    Arena arena;
    Piece *pieces;
    Copy *copies;
    size_t piece_count, copy_count;
} Model;

/* Passed by value: a function that moves or repaints its pen leaves its caller's alone. */
typedef struct {
    Model *model;
    size_t piece;
    Transform piece_from_pen;
    Finish finish;
    Vec color;
} Pen;

/* Where the pen draws now. */
static inline Part *part_of(Pen pen)
{
    return &pen.model->pieces[pen.piece].parts[pen.finish];
}

/* A pen for a new piece, which shows only where copies of it are placed. */
Pen new_piece(Model *model);

/* Places a copy of what `original` drew. The pen must be one of the model's first piece. */
void place_copy(Pen pen, Pen original);

Pen painted(Pen pen, Finish finish, uint32_t hex);
Pen shaded(Pen pen, double brightness);
Pen moved(Pen pen, Vec offset);
Pen turned(Pen pen, double yaw_deg, double pitch_deg, double roll_deg);
Pen scaled(Pen pen, Vec scale);

/* Mirrored in X where `side` is -1. */
Pen sided(Pen pen, int side);

/* White, so that it shows the pen's colour. */
static inline Point point_at(Vec position, double u, double v)
{
    return (Point){position, u, v, .color = {1, 1, 1}};
}

uint32_t add_point(Pen pen, Point point);

/* Counter-clockwise from the front. One with no area is left out. */
void add_triangle(Pen pen, uint32_t a, uint32_t b, uint32_t c);

/* Makes the shading smooth across two points that are in one place. */
void weld_points(Pen pen, uint32_t a, uint32_t b);

/* Darkens what the pen's piece has so far toward y = 0, as baked ambient light would. */
void darken_foot(Pen pen, double height_m);

/* As GLB. It names its textures as ../textures/NAME.png. */
bool model_write(Model *model, const char *path, Error *error);
