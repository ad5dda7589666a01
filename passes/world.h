/* What there is to draw, as plain data. The arrays hold no pointers, so a world can be sent as bytes.
 * Colours are linear, but for texels. */
#pragma once

#include "passes/error.h"
#include "passes/pose.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    vec3s position;
    vec3s normal; /* unit length */
    vec2s uv;     /* (0, 0) is the first texel, top left, as in glTF */
    uint8_t color[4];
} Vertex;

/* Triangles, counter-clockwise from the front. Indices count from first_vertex. */
typedef struct {
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
} Mesh;

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR, WRAP_COUNT } Wrap;

/* RGBA8, top row first. The renderer makes the mip levels. */
typedef struct {
    uint64_t first_byte; /* in World.texels */
    uint32_t width, height;
    Wrap wrap_u, wrap_v;
    bool nearest; /* when magnified */
    bool srgb;    /* true for colour and emission, false for data */
} Texture;

/* Each is read as glTF reads it. */
typedef enum {
    TEXTURE_COLOR,
    TEXTURE_METALLIC_ROUGHNESS,
    TEXTURE_NORMAL,
    TEXTURE_EMISSIVE,
    TEXTURE_OCCLUSION,
    TEXTURE_SLOT_COUNT
} TextureSlot;

typedef enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND, ALPHA_MODE_COUNT } AlphaMode;

#define NO_TEXTURE UINT32_MAX

typedef struct {
    vec4s color;
    vec3s emissive;
    float metallic, roughness;
    AlphaMode alpha_mode;
    float alpha_cutoff;
    vec2s uv_scale;
    uint32_t textures[TEXTURE_SLOT_COUNT]; /* indices, or NO_TEXTURE */
    /* Above zero, the surface is water: level waves move its vertices up and down by at most this, and ripple it. */
    float wave_height_m;
    float wave_length_m;
    bool unlit;
    bool double_sided;
} Material;

#define MATERIAL_DEFAULT                                                                  \
    ((Material){.color = {{1, 1, 1, 1}},                                                  \
                .roughness = 0.8f,                                                        \
                .alpha_cutoff = 0.5f,                                                     \
                .uv_scale = {{1, 1}},                                                     \
                .textures = {NO_TEXTURE, NO_TEXTURE, NO_TEXTURE, NO_TEXTURE, NO_TEXTURE}, \
                .wave_length_m = 12})

/* What an object moves with. Hands are OpenXR grip poses. The body is under the head at its height, turned by yaw
 * alone. */
typedef enum { ANCHOR_WORLD, ANCHOR_HEAD, ANCHOR_LEFT_HAND, ANCHOR_RIGHT_HAND, ANCHOR_BODY, ANCHOR_COUNT } Anchor;

/* The top three rows of a 4x4 matrix. It may shear and mirror. */
typedef struct {
    vec4s row[3];
} Affine;

typedef struct {
    Affine anchor_from_mesh;
    uint32_t mesh, material;
    Anchor anchor;
    bool first_person; /* part of the viewmodel, which the lens never shows */
    bool in_lens;
    bool casts_shadow;
} Object;

typedef struct {
    vec3s direction; /* that the light travels; unit length */
    vec3s color;     /* what a white matte surface that faces the sun shows; zero for no sun */
    bool shadows;
    uint32_t shadow_size;    /* texels along a side of each of the two cascades */
    float shadow_distance_m; /* from the head */
} Sun;

/* Light from all around: what a white matte surface shows when it faces up, and when it faces down. */
typedef struct {
    vec3s above, below;
} Ambient;

typedef struct {
    bool enabled; /* in place of the flat background */
    vec3s zenith, horizon;
    float clouds; /* cover, 0 to 1 */
} Sky;

typedef struct {
    vec3s color;
    float density; /* per metre; zero for no fog */
} Fog;

typedef struct {
    bool enabled;
    float magnification;
    float field_of_view_deg; /* above zero, it sets the magnification */
    float lens_radius_m;
    float length_m; /* from eyepiece to objective, when open */
    float fog_factor;
    float tracking;
    bool collapsible; /* a spyglass of sliding sections, and not a rifle's one-piece scope */
    bool glass;
    bool reticle;
    uint32_t texture_size; /* zero: a texel for each screen pixel */
    uint32_t texture_msaa; /* zero: the display's */
} Telescope;

typedef struct {
    bool enabled;
    float fov_deg; /* vertical; zero: the eye's own projection */
} Viewmodel;

typedef struct {
    Vertex *vertices;
    uint32_t *indices;
    Mesh *meshes;
    uint8_t *texels;
    Texture *textures;
    Material *materials;
    Object *objects;
    size_t vertex_count, index_count, mesh_count, texel_bytes, texture_count, material_count, object_count;

    float near_m, far_m;
    vec3s background;
    Sun sun;
    Ambient ambient;
    Sky sky;
    Fog fog;
    bool ambient_occlusion;
    Telescope telescope;
    Viewmodel viewmodel;
} World;

/* Checks that every index and range lies within its array. For a world that came from outside the process. */
bool world_check(const World *world, Error *error);

static inline Affine affine_from_matrix(mat4s matrix)
{
    mat4s rows = glms_mat4_transpose(matrix);
    return (Affine){{rows.col[0], rows.col[1], rows.col[2]}};
}

static inline mat4s affine_matrix(Affine affine)
{
    return glms_mat4_transpose((mat4s){.col = {affine.row[0], affine.row[1], affine.row[2], {{0, 0, 0, 1}}}});
}
