/* A world made ready to cull and draw: on the GPU, grouped for instancing, and sorted into a tree. */
#pragma once

#include "passes/gpu/bindings.h"
#include "passes/gpu/pipeline.h"
#include "passes/world/box_tree.h"

/* An item is in one layer, or in none while it is hidden. */
enum {
    ITEM_WORLD = 1,
    ITEM_VIEWMODEL = 2,
    ITEM_IN_LENS = 4,
    ITEM_CASTS_SHADOW = 8,
    ITEM_MAY_COVER_LENS = 16,
    ITEM_DRAWN_FIRST = 32
};

/* The order of drawing. Water lies behind most things although its bounds are nearest; masks stop early depth tests. */
typedef enum { RANK_OPAQUE, RANK_WATER, RANK_MASKED, RANK_BLENDED } Rank;

typedef struct {
    Mesh mesh;
    Box bounds;
    const BoxNode *clusters; /* over its triangles; nullptr for a small mesh */
} StageMesh;

/* As material.glsl reads it. */
typedef struct {
    vec4s color;
    vec3s emissive;
    float alpha_cutoff;
    vec2s uv_scale;
    float metallic, roughness;
    float wave_height_m, wave_length_m;
} MaterialConstants;

typedef struct {
    MaterialConstants constants;
    VkDescriptorSet textures;
    uint32_t variant;
    Rank rank;
    Faces faces;
} StageMaterial;

/* What the instances of one draw have in common. */
typedef struct {
    const StageMesh *mesh;
    const StageMaterial *material;
    bool mirrored;
    bool in_lens;
    uint32_t possible_flags; /* that its items may ever have */
} Surface;

typedef struct {
    Box bounds;
    uint32_t surface;
    uint32_t flags;
} Item;

/* Fixed items that lie near each other and share a surface and flags. Culling takes or leaves most runs whole. */
typedef struct {
    Item all; /* with the bounds of them all */
    uint32_t first, count;
} Run;

typedef struct {
    Object object;
    uint32_t index; /* in the world's objects */
} Movable;

typedef struct {
    GpuBuffer geometry; /* vertices, then indices */
    size_t index_offset;
    StageMesh *meshes;
    StageMaterial *materials;
    GpuImage **textures;
    GpuImage *white; /* stands in for a texture that a material lacks */
    uint32_t mesh_count, material_count, texture_count;

    Surface *surfaces;
    uint32_t surface_count;

    /* The fixed items come first, run by run and in world space. The movable ones follow, in the order of
     * the world's objects, and each frame places them in frame space. */
    Item *items;
    Affine *transforms;
    uint32_t item_count, fixed_count, blended_count;
    Run *runs;
    BoxNode *tree; /* over the runs */
    uint32_t run_count, node_count;
    Movable *movables;
} Stage;

/* Records the uploads into `commands`. They read from buffers that `scratch` owns. */
void stage_upload(Stage *stage, GpuContext *context, GpuContext *scratch, VkCommandBuffer commands, const World *world);

/* After stage_upload. */
void stage_arrange(Stage *stage, GpuContext *context, GpuContext *scratch, const World *world);

/* Sets an item's transform and bounds. */
void stage_place(Stage *stage, uint32_t item, Affine transform);

uint32_t object_flags(const Object *object, const StageMaterial *material);
