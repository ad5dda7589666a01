/* Decides what a view draws, and in what order. Its cost follows what is visible, not the size of the world. */
#pragma once

#include "passes/world/stage.h"
#include "passes/world/view.h"

struct Draw {
    uint32_t order;
    uint32_t surface;
    uint32_t first_index, index_count;
    uint32_t first_instance, instance_count;
    bool shadowed; /* it comes within the shadow map's reach */
};

/* Adjacent items that wait for their place in an instanced draw. A surface has two batches: unshadowed and shadowed. */
typedef struct {
    uint32_t first, count, batch;
} Gathered;

/* Room for one frame's lists. */
typedef struct {
    const Stage *stage;
    GpuContext *context;
    bool rehearsing; /* each list is one empty draw of every surface that could ever be in it */
    vec3s origin;    /* of frame space, in the world */

    Affine *instances; /* the GPU reads these */
    uint32_t instance_count, instance_limit;
    Draw *draws;
    uint32_t draw_count, draw_limit;

    /* Used within one call. */
    Draw *sorting;
    Gathered *gathered;
    uint32_t *draw_of_batch; /* plus one; zero between calls */
} Culler;

/* Sets the limits, and allocates all but `instances`. */
void culler_create(Culler *culler, GpuContext *context, const Stage *stage);

void culler_begin_frame(Culler *culler, bool rehearsing, vec3s origin, Affine *instances);

/* The items that have all the ITEM_ flags given: opaque from front to back, then blended from back to front. */
Visible cull(Culler *culler, const View *view, uint32_t flags);

/* One opaque item that takes no shadows, whatever its flags. */
Visible list_item(Culler *culler, uint32_t item);

/* For a draw that is no item's. Returns the instance's index. */
uint32_t culler_add_instance(Culler *culler, Affine frame_from_mesh);
