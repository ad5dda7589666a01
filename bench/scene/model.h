/* Model files, through assimp. */
#pragma once

#include "bench/scene/assets.h"
#include "bench/scene/transform.h"

#define NO_MATERIAL UINT32_MAX

typedef struct {
    Transform model_from_mesh;
    uint32_t mesh, material; /* in the world */
} ModelPiece;

/* In metres, with +Y up. */
typedef struct {
    ModelPiece *pieces; /* in the assets' scratch arena */
    size_t piece_count;
} Model;

/* Without `with_materials`, no material or texture is read, and each piece has NO_MATERIAL. */
bool model_load(Assets *assets, const char *path, bool with_materials, Model *model, Error *error);
