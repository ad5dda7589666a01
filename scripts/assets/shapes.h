/* What a pen can draw. Lengths are in metres. */
#pragma once

#include "scripts/assets/model.h"

/* Turns a list of initialisers into the two arguments that give an array. */
#define LIST(Type, ...) (const Type[]){__VA_ARGS__}, (int)(sizeof((const Type[]){__VA_ARGS__}) / sizeof(Type))

/* Seen from the front, `across` runs to the right and `down` runs down, each from 0 to 1. */
typedef Point Surface(double across, double down, const void *context);

/* Smooth, and so is its seam if its left and right edges meet. */
void add_surface(Pen pen, int columns, int rows, Surface *surface, const void *context);

/* Flat, convex and counter-clockwise. Wood's grain follows the longest edge, and other textures lie level. */
void add_polygon(Pen pen, const Vec *corners, int count);

/* A unit square in XY that shows its texture once. Its normal is in the model's space. */
void add_card(Pen pen, Vec normal);

typedef struct {
    double z, y;
} Corner;

/* A convex outline of at most 16 corners, counter-clockwise with +Z to the right, made `width` thick along X. */
void add_slab(Pen pen, double width, double bevel, const Corner *outline, int count);

void add_box(Pen pen, Vec centre, Vec size);
void add_bevelled_box(Pen pen, Vec centre, Vec size, double bevel);

typedef struct {
    double radius, y;
} Ring;

/* An outline from the bottom up, turned about Y. Sharp bends stay sharp. */
void add_lathe(Pen pen, int sides, const Ring *outline, int count);

/* Upright, with its foot at `foot`. */
void add_cylinder(Pen pen, int sides, Vec foot, double radius, double height);

/* `lumps` is the share by which noise moves its surface. */
void add_ball(Pen pen, int sides, Vec centre, Vec radii, double lumps);

typedef struct {
    Vec centre;
    double radius;
} Knot;

/* Open at its ends. */
void add_tube(Pen pen, int sides, const Knot *knots, int count);

void add_rod(Pen pen, int sides, Vec from, Vec to, double radius);

/* A rope whose middle hangs `sag` below the straight line. */
void add_rope(Pen pen, Vec from, Vec to, double radius, double sag);

/* A level ring about Y. */
void add_hoop(Pen pen, int sides, double radius, double thickness);
