/* What the parts of the model reader share. */
#pragma once

#include "bench/scene/model.h"

#include <assimp/scene.h>

typedef enum { FORMAT_GLTF, FORMAT_FBX, FORMAT_OBJ } ModelFormat;

typedef struct {
    Assets *assets;
    const char *path;
    Bytes file;
    ModelFormat format;
    bool with_materials;
    const struct aiScene *scene;
    Error *error; /* model_load puts the path before the message */
} Import;

/* From one of a mesh's sets of texture coordinates to the renderer's: u = at[0] . (x, y, 1), and v likewise. */
typedef struct {
    uint32_t set;
    float at[2][3];
} Mapping;

typedef struct {
    uint32_t index; /* in the world, or NO_MATERIAL */
    Mapping mapping;
    bool textured;
} ImportedMaterial;

#define MAPPING_PLAIN ((Mapping){0, {{1, 0, 0}, {0, -1, 1}}}) /* assimp's v runs upward */
#define NO_MESH UINT32_MAX

/* Sets the format and the scene, which the caller releases even on failure. */
bool import_open(Import *import);

/* Refuses what assimp would misread or crash on. */
bool import_check_gltf(const Import *import);

/* Replaces the file with text that assimp reads in full. */
bool import_tidy_obj(Import *import);

bool import_material(const Import *import, const struct aiMaterial *source, ImportedMaterial *imported);

/* Gives NO_MESH for one that has no triangles. */
bool import_mesh(const Import *import, const struct aiMesh *source, const Mapping *mapping, uint32_t *mesh);

/* Tells the user, once, of something in the model that is not drawn. */
void import_omit(const Import *import, const char *what);
