/* The built-in meshes, each one unit across and centred. */
#pragma once

#include "bench/scene/assets.h"

typedef enum { SHAPE_BOX, SHAPE_SPHERE, SHAPE_CYLINDER, SHAPE_CONE, SHAPE_PLANE, SHAPE_SEA, SHAPE_COUNT } Shape;

extern const char *const shape_names[]; /* ends with nullptr */

/* `segments` is the steps around a round shape, or zero for its default. */
bool shape_add(Assets *assets, Shape shape, uint32_t segments, uint32_t *mesh, Error *error);
