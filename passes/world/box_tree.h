/* A hierarchy of bounding boxes, over a world's objects or over a mesh's triangles. */
#pragma once

#include "passes/world.h"

typedef struct {
    vec3s center, half;
} Box;

typedef struct {
    Box box;
    uint32_t id;
} BoxEntry;

/* A node covers a run of the entries. Its first child follows it. */
typedef struct {
    Box box;
    uint32_t first, count;
    uint32_t second_child; /* zero for a leaf */
} BoxNode;

static inline Box box_between(vec3s low, vec3s high)
{
    return (Box){glms_vec3_scale(glms_vec3_add(low, high), 0.5f), glms_vec3_scale(glms_vec3_sub(high, low), 0.5f)};
}

static inline float row_center(const vec4s *row, const Box *box)
{
    return row->x * box->center.x + row->y * box->center.y + row->z * box->center.z + row->w;
}

static inline float row_half(const vec4s *row, const Box *box)
{
    return fabsf(row->x) * box->half.x + fabsf(row->y) * box->half.y + fabsf(row->z) * box->half.z;
}

static inline Box box_transformed(const Box *box, const Affine *transform)
{
    const vec4s *rows = transform->row;
    return (Box){{{row_center(rows, box), row_center(rows + 1, box), row_center(rows + 2, box)}},
                 {{row_half(rows, box), row_half(rows + 1, box), row_half(rows + 2, box)}}};
}

Box box_around(const BoxEntry *entries, uint32_t count);

size_t box_tree_node_limit(size_t entry_count, uint32_t leaf_size);

/* Reorders the entries, of which there is at least one, so that every node's are adjacent. Returns the node count. */
uint32_t box_tree_build(BoxEntry *entries, uint32_t entry_count, uint32_t leaf_size, BoxNode *nodes);
