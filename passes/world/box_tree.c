#include "passes/world/box_tree.h"

#include <float.h>

typedef struct {
    BoxEntry *entries;
    BoxNode *nodes;
    uint32_t node_count;
    uint32_t leaf_size;
} Builder;

size_t box_tree_node_limit(size_t entry_count, uint32_t leaf_size)
{
    /* Halving leaves every leaf at least half full. */
    return 4 * entry_count / leaf_size + 1;
}

/* Quickselect: afterwards no entry before the middle lies beyond one after it. */
static void partition_at_middle(BoxEntry *entries, int64_t count, int axis)
{
    int64_t middle = count / 2;
    for (int64_t low = 0, high = count - 1; low < high;) {
        float pivot = entries[middle].box.center.raw[axis];
        int64_t left = low;
        int64_t right = high;
        while (left <= right) {
            while (entries[left].box.center.raw[axis] < pivot)
                left++;
            while (entries[right].box.center.raw[axis] > pivot)
                right--;
            if (left > right)
                break;
            BoxEntry swapped = entries[left];
            entries[left++] = entries[right];
            entries[right--] = swapped;
        }
        low = right < middle ? left : low;
        high = left > middle ? right : high;
    }
}

/* `margin` is 1 to enclose the boxes, and 0 to enclose only their centres. */
static Box enclose(const BoxEntry *entries, uint32_t count, float margin)
{
    vec3s low = glms_vec3_fill(FLT_MAX);
    vec3s high = glms_vec3_fill(-FLT_MAX);
    for (uint32_t i = 0; i < count; i++) {
        vec3s half = glms_vec3_scale(entries[i].box.half, margin);
        low = glms_vec3_minv(low, glms_vec3_sub(entries[i].box.center, half));
        high = glms_vec3_maxv(high, glms_vec3_add(entries[i].box.center, half));
    }
    return box_between(low, high);
}

Box box_around(const BoxEntry *entries, uint32_t count)
{
    return enclose(entries, count, 1);
}

static uint32_t build_node(Builder *builder, uint32_t first, uint32_t count)
{
    uint32_t index = builder->node_count++;
    BoxNode *node = &builder->nodes[index];
    BoxEntry *entries = builder->entries + first;
    *node = (BoxNode){.first = first, .count = count};
    if (count <= builder->leaf_size) {
        node->box = enclose(entries, count, 1);
        return index;
    }

    vec3s spread = enclose(entries, count, 0).half;
    int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    partition_at_middle(entries, count, axis);
    build_node(builder, first, count / 2);
    node->second_child = build_node(builder, first + count / 2, count - count / 2);
    node->box = enclose((BoxEntry[]){{.box = node[1].box}, {.box = builder->nodes[node->second_child].box}}, 2, 1);
    return index;
}

uint32_t box_tree_build(BoxEntry *entries, uint32_t entry_count, uint32_t leaf_size, BoxNode *nodes)
{
    Builder builder = {.entries = entries, .nodes = nodes, .leaf_size = leaf_size};
    build_node(&builder, 0, entry_count);
    return builder.node_count;
}
