#include "passes/world/order.h"

#include <string.h>

/* The bits of positive floats sort as the floats do. Opaque draws go by their farthest corner, so that a hull or a
 * hillside follows the small things that stand before it. Within a factor of two they go by material, which saves more
 * in changes of state than it costs in overdraw. */
uint32_t draw_order(const Stage *stage, const Item *item, const Box *bounds, vec3s eye)
{
    if (item->flags & ITEM_DRAWN_FIRST)
        return 0;
    const StageMaterial *material = stage->surfaces[item->surface].material;
    bool blended = material->rank == RANK_BLENDED;
    vec3s to_center = glms_vec3_abs(glms_vec3_sub(bounds->center, eye));
    float distance = glms_vec3_norm2(blended ? to_center : glms_vec3_add(to_center, bounds->half));
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    uint32_t by_state = (material->variant & 0x7f) << 16 | ((uint32_t)(material - stage->materials) & 0xffff);
    uint32_t within_rank = blended ? ~bits >> 1 & 0x3ffffffe : bits >> 24 << 23 | by_state;
    return 1 + ((uint32_t)material->rank << RANK_SHIFT | within_rank);
}

/* A radix sort: it is stable, and unlike qsort it never allocates. */
void sort_draws(Draw *draws, Draw *spare, uint32_t count)
{
    for (int shift = 0; shift < 32 && count > 1; shift += 8) {
        uint32_t starts[257] = {};
        for (uint32_t i = 0; i < count; i++)
            starts[(draws[i].order >> shift & 0xff) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            spare[starts[draws[i].order >> shift & 0xff]++] = draws[i];
        Draw *sorted = spare;
        spare = draws;
        draws = sorted;
    }
}
