/* The order of a list's draws: by rank, opaque from front to back, and blended from back to front. */
#pragma once

#include "passes/world/cull.h"

/* The rank is the top of Draw.order. */
enum { RANK_SHIFT = 30 };

/* For the part of an item within `bounds`, seen from `eye`. A draw of several parts goes by its first. */
uint32_t draw_order(const Stage *stage, const Item *item, const Box *bounds, vec3s eye);

/* `spare` has room for as many. */
void sort_draws(Draw *draws, Draw *spare, uint32_t count);
