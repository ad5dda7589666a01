#include "passes/world/cull.h"

#include "passes/prefetch.h"
#include "passes/world/order.h"
#include "passes/world/variants.h"
#include "passes/world/volume.h"

#include <string.h>

enum { LISTS_PER_FRAME = 10, CLUSTER_DRAWS_PER_LIST = 1024 };

/* What a walk reads next: a node and the one after it, a tree's first few, and the start of a run. The hardware
 * fetches the rest of a longer run by itself. */
enum { NEXT_NODES = 2, TOP_NODES = 3, FIRST_TRANSFORMS = 8 };

/* A closer look takes time and may end an object's instancing, which pays only if it fills this much of the view. */
static const float CLOSER_LOOK_SHARE_OF_VIEW = 0.1f;

/* One call of cull(). */
typedef struct {
    Culler *culler;
    const Stage *stage;
    uint32_t flags;
    float width_m, widening; /* half the view's width at the eye, and for each metre from it */
    float shadow_reach_squared;
    uint32_t cluster_draw_limit;
    uint32_t gathered_count, gathered_items;

    /* In the space of the items that are being visited. */
    Volume volume;
    vec3s eye, head;
} Search;

static uint32_t draws_per_list(const Stage *stage)
{
    return 2 * stage->surface_count + stage->blended_count + CLUSTER_DRAWS_PER_LIST;
}

void culler_create(Culler *culler, GpuContext *context, const Stage *stage)
{
    /* Few items of a large world are in more than the eyes' list, the lens' and the two of the shadow map. */
    uint32_t small_world = stage->item_count < 16384 ? stage->item_count : 16384;
    uint32_t instances = 4 * stage->item_count + (LISTS_PER_FRAME - 4) * small_world;
    *culler = (Culler){.stage = stage,
                       .context = context,
                       .instance_limit = instances + instances / FENCED_RUN_INSTANCES + 64,
                       .draw_limit = LISTS_PER_FRAME * draws_per_list(stage)};
    culler->draws = GPU_NEW(context, Draw, culler->draw_limit);
    culler->sorting = GPU_NEW(context, Draw, draws_per_list(stage));
    culler->gathered = GPU_NEW(context, Gathered, stage->item_count);
    culler->draw_of_batch = GPU_NEW(context, uint32_t, 2 * (size_t)stage->surface_count);
}

void culler_begin_frame(Culler *culler, bool rehearsing, vec3s origin, Affine *instances)
{
    culler->rehearsing = rehearsing;
    culler->origin = origin;
    culler->instances = instances;
    culler->instance_count = 0;
    culler->draw_count = 0;

    const Stage *stage = culler->stage;
    PREFETCH(stage->tree, stage->node_count);
    PREFETCH(stage->runs, stage->run_count);
    PREFETCH(stage->surfaces, stage->surface_count);
    PREFETCH(stage->materials, stage->material_count);
    PREFETCH(stage->meshes, stage->mesh_count);
}

static bool has_room(Culler *culler, uint32_t instances, uint32_t draws)
{
    if (culler->instance_count + instances <= culler->instance_limit &&
        culler->draw_count + draws <= culler->draw_limit)
        return true;
    error_set(&culler->context->error, ERROR_INPUT, "a frame has more lists of visible objects than there is room for");
    culler->context->failed = true;
    return false;
}

uint32_t culler_add_instance(Culler *culler, Affine frame_from_mesh)
{
    if (!has_room(culler, 1, 0))
        return 0;
    culler->instances[culler->instance_count] = frame_from_mesh;
    return culler->instance_count++;
}

static inline void move_to_frame(const Culler *culler, uint32_t first, uint32_t count, Affine *instances)
{
    vec3s origin = first < culler->stage->fixed_count ? culler->origin : glms_vec3_zero();
    /* With cglm's types here, gcc builds the shifts on the stack for each instance, which takes four times as long. */
    const Lanes shifts[] = {{0, 0, 0, origin.x}, {0, 0, 0, origin.y}, {0, 0, 0, origin.z}};
    const Affine *transforms = culler->stage->transforms + first;
    for (uint32_t i = 0; i < count; i++) {
        Lanes rows[3];
        memcpy(rows, &transforms[i], sizeof rows);
        memcpy(&instances[i], (Lanes[]){rows[0] - shifts[0], rows[1] - shifts[1], rows[2] - shifts[2]}, sizeof rows);
    }
}

static inline float squared_distance(const Box *box, vec3s point)
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        float outside = fabsf(box->center.raw[axis] - point.raw[axis]) - box->half.raw[axis];
        outside = 0.5f * (outside + fabsf(outside));
        sum += outside * outside;
    }
    return sum;
}

static inline bool shadows_reach(const Search *search, const Box *box)
{
    return squared_distance(box, search->head) < search->shadow_reach_squared;
}

static Draw whole_draw(const Search *search, const Item *item, bool shadowed)
{
    const Surface *surface = &search->stage->surfaces[item->surface];
    return (Draw){.order = draw_order(search->stage, item, &item->bounds, search->eye),
                  .surface = item->surface,
                  .first_index = surface->mesh->mesh.first_index,
                  .index_count = surface->mesh->mesh.index_count,
                  .shadowed = shadowed && !(surface->material->variant & VARIANT_UNLIT)};
}

/* One object's way through its mesh's clusters. */
typedef struct {
    Volume volume; /* in the mesh's space */
    const Item *item;
    const BoxNode *nodes;
    const Affine *transform;
    float wave_height_m;
    Draw whole;
    uint32_t first_draw;
} Split;

/* Adds each visible cluster as a draw, unless it continues the one before. */
static void add_clusters(Search *search, const Split *split, const BoxNode *node, Overlap overlap)
{
    PREFETCH(split->nodes + node->second_child, NEXT_NODES);
    overlap = volume_test(&split->volume, &node->box, overlap);
    if (overlap == BOX_OUTSIDE)
        return;
    if (node->second_child && overlap == BOX_CROSSING) {
        add_clusters(search, split, node + 1, overlap);
        add_clusters(search, split, split->nodes + node->second_child, overlap);
        return;
    }

    Box bounds = box_transformed(&node->box, split->transform);
    bounds.half.y += split->wave_height_m;
    bool shadowed = split->whole.shadowed && shadows_reach(search, &bounds);
    uint32_t first_index = split->whole.first_index + 3 * node->first;

    Culler *culler = search->culler;
    Draw *last = &culler->draws[culler->draw_count];
    bool is_first = culler->draw_count == split->first_draw;
    bool continues =
        !is_first && last[-1].first_index + last[-1].index_count == first_index && last[-1].shadowed == shadowed;
    if (is_first || (!continues && culler->draw_count < search->cluster_draw_limit)) {
        culler->draw_count++;
        *last = split->whole;
        last->first_index = first_index;
        last->shadowed = false;
        last->order = draw_order(search->stage, split->item, &bounds, search->eye);
    } else {
        last--;
    }
    last->index_count = first_index + 3 * node->count - last->first_index;
    last->shadowed = last->shadowed || shadowed;
}

static bool deserves_a_closer_look(const Search *search, const Item *item)
{
    float view_m = search->width_m + search->widening * sqrtf(squared_distance(&item->bounds, search->eye));
    return glms_vec3_max(item->bounds.half) > CLOSER_LOOK_SHARE_OF_VIEW * view_m;
}

static Draw lone_draw(const Search *search, const Item *item, uint32_t index, bool shadowed)
{
    Affine frame_from_mesh;
    move_to_frame(search->culler, index, 1, &frame_from_mesh);
    Draw draw = whole_draw(search, item, shadowed);
    draw.first_instance = culler_add_instance(search->culler, frame_from_mesh);
    draw.instance_count = 1;
    return draw;
}

/* Tests an item in its mesh's own space, where its bounds are tight. True if that settles it: it is not visible after
 * all, or its visible clusters have been added. */
static bool look_closer(Search *search, const Item *item, uint32_t index, bool shadowed)
{
    const Surface *surface = &search->stage->surfaces[item->surface];
    if (surface->mesh->clusters)
        PREFETCH(surface->mesh->clusters, TOP_NODES);
    Split split;
    split.transform = &search->stage->transforms[index];
    split.wave_height_m = surface->material->constants.wave_height_m;
    volume_transform(&search->volume, split.transform, split.wave_height_m, &split.volume);
    Overlap overlap = volume_test(&split.volume, &surface->mesh->bounds, BOX_CROSSING);
    if (overlap == BOX_OUTSIDE)
        return true;
    if (overlap == BOX_INSIDE || !surface->mesh->clusters || search->culler->draw_count >= search->cluster_draw_limit)
        return false;

    split.item = item;
    split.nodes = surface->mesh->clusters;
    split.whole = lone_draw(search, item, index, shadowed);
    split.first_draw = search->culler->draw_count;
    add_clusters(search, &split, split.nodes, overlap);
    return true;
}

/* Counts items into their batch's instanced draw. `all` stands for them all. */
static inline void gather(Search *search, const Item *all, uint32_t first, uint32_t count, bool shadowed)
{
    Culler *culler = search->culler;
    uint32_t batch = 2 * all->surface + shadowed;
    if (!culler->draw_of_batch[batch]) {
        Draw *draw = &culler->draws[culler->draw_count++];
        *draw = whole_draw(search, all, shadowed);
        draw->first_instance = UINT32_MAX;
        culler->draw_of_batch[batch] = culler->draw_count;
    }
    culler->draws[culler->draw_of_batch[batch] - 1].instance_count += count;
    culler->gathered[search->gathered_count++] = (Gathered){first, count, batch};
    search->gathered_items += count;
    PREFETCH(search->stage->transforms + first, count < FIRST_TRANSFORMS ? count : FIRST_TRANSFORMS);
}

static void visit_run(Search *search, const Run *run, Overlap overlap)
{
    if ((run->all.flags & search->flags) != search->flags)
        return;
    overlap = volume_test(&search->volume, &run->all.bounds, overlap);
    if (overlap == BOX_OUTSIDE)
        return;

    const Surface *surface = &search->stage->surfaces[run->all.surface];
    bool blended = surface->material->rank == RANK_BLENDED;
    bool shadowed = shadows_reach(search, &run->all.bounds);
    if (overlap == BOX_INSIDE && !blended) {
        gather(search, &run->all, run->first, run->count, shadowed);
        return;
    }
    PREFETCH(search->stage->items + run->first, run->count);
    for (uint32_t index = run->first; index < run->first + run->count; index++) {
        const Item *item = run->count > 1 ? &search->stage->items[index] : &run->all;
        Overlap own = run->count > 1 ? volume_test(&search->volume, &item->bounds, overlap) : overlap;
        if (own == BOX_OUTSIDE ||
            (own == BOX_CROSSING && deserves_a_closer_look(search, item) && look_closer(search, item, index, shadowed)))
            continue;
        if (blended)
            search->culler->draws[search->culler->draw_count++] = lone_draw(search, item, index, shadowed);
        else
            gather(search, item, index, 1, shadowed);
    }
}

/* The nearer child goes first, which puts each draw's instances roughly in order from front to back. */
static void visit_node(Search *search, const BoxNode *node, Overlap overlap)
{
    overlap = volume_test(&search->volume, &node->box, overlap);
    if (overlap == BOX_OUTSIDE)
        return;
    if (!node->second_child) {
        for (uint32_t i = 0; i < node->count; i++)
            visit_run(search, &search->stage->runs[node->first + i], overlap);
        return;
    }
    const BoxNode *first = node + 1;
    const BoxNode *second = search->stage->tree + node->second_child;
    bool swapped = squared_distance(&second->box, search->eye) < squared_distance(&first->box, search->eye);
    visit_node(search, swapped ? second : first, overlap);
    visit_node(search, swapped ? first : second, overlap);
}

/* Gives each instanced draw its instances, and fills them. Meanwhile instance_count is the cursor. */
static void write_instances(const Search *search, uint32_t first_draw)
{
    Culler *culler = search->culler;
    if (!has_room(culler, search->gathered_items + search->gathered_items / FENCED_RUN_INSTANCES, 0))
        return;
    for (Draw *draw = culler->draws + first_draw; draw < culler->draws + culler->draw_count; draw++) {
        if (draw->first_instance != UINT32_MAX)
            continue;
        draw->first_instance = culler->instance_count;
        culler->instance_count += draw->instance_count;
        if (draw->instance_count >= FENCED_RUN_INSTANCES)
            culler->instances[culler->instance_count++] = FENCE_INSTANCE;
        draw->instance_count = 0;
    }
    for (const Gathered *gathered = culler->gathered; gathered < culler->gathered + search->gathered_count;
         gathered++) {
        Draw *draw = &culler->draws[culler->draw_of_batch[gathered->batch] - 1];
        move_to_frame(culler, gathered->first, gathered->count,
                      &culler->instances[draw->first_instance + draw->instance_count]);
        draw->instance_count += gathered->count;
    }
}

static void search_view(Culler *culler, const View *view, uint32_t flags)
{
    const Stage *stage = culler->stage;
    uint32_t first_draw = culler->draw_count;
    const Camera *camera =
        &view->cameras[view->camera_count > 1 && view->cameras[EYE_LEFT].blind ? EYE_RIGHT : EYE_LEFT];
    float half_width = (camera->fov.left + camera->fov.right) / 2;
    Search search = {.culler = culler,
                     .stage = stage,
                     .flags = flags,
                     .width_m = view->orthographic ? half_width : 0,
                     .widening = view->orthographic ? 0 : half_width,
                     .shadow_reach_squared = view->shadow_reach_m * view->shadow_reach_m,
                     .cluster_draw_limit = first_draw + CLUSTER_DRAWS_PER_LIST,
                     .eye = camera->pose.position};
    volume_of_view(view, &search.volume);

    for (uint32_t index = stage->fixed_count; index < stage->item_count; index++)
        visit_run(&search, &(Run){stage->items[index], index, 1}, BOX_CROSSING);
    if (stage->fixed_count && !(flags & ITEM_VIEWMODEL)) {
        search.head = culler->origin;
        search.eye = glms_vec3_add(search.eye, culler->origin);
        Affine frame_from_world = affine_from_matrix(glms_translate_make(glms_vec3_negate(culler->origin)));
        volume_transform(&search.volume, &frame_from_world, 0, &search.volume);
        visit_node(&search, stage->tree, BOX_CROSSING);
    }
    write_instances(&search, first_draw);
    for (uint32_t i = first_draw; i < culler->draw_count; i++)
        memset(&culler->draw_of_batch[2 * culler->draws[i].surface], 0, 2 * sizeof *culler->draw_of_batch);
}

static void list_every_batch(Culler *culler, const View *view, uint32_t flags)
{
    for (uint32_t batch = 0; batch < 2 * culler->stage->surface_count; batch++) {
        const Surface *surface = &culler->stage->surfaces[batch / 2];
        bool may_be_shadowed = view->shadow_reach_m > 0 && !(surface->material->variant & VARIANT_UNLIT);
        if ((surface->possible_flags & flags) == flags && (batch % 2 == 0 || may_be_shadowed))
            culler->draws[culler->draw_count++] = (Draw){
                .order = (uint32_t)surface->material->rank << RANK_SHIFT, .surface = batch / 2, .shadowed = batch % 2};
    }
}

Visible cull(Culler *culler, const View *view, uint32_t flags)
{
    Draw *draws = culler->draws + culler->draw_count;
    if (!has_room(culler, 0, draws_per_list(culler->stage)))
        return (Visible){};
    if (culler->rehearsing)
        list_every_batch(culler, view, flags);
    else
        search_view(culler, view, flags);

    Visible visible = {.draws = draws, .count = (uint32_t)(culler->draws + culler->draw_count - draws)};
    sort_draws(draws, culler->sorting, visible.count);
    visible.opaque_count = visible.count;
    while (visible.opaque_count && draws[visible.opaque_count - 1].order >> RANK_SHIFT == RANK_BLENDED)
        visible.opaque_count--;
    return visible;
}

Visible list_item(Culler *culler, uint32_t item)
{
    if (!has_room(culler, 1, 1))
        return (Visible){};
    Search search = {.culler = culler, .stage = culler->stage};
    Draw *draw = &culler->draws[culler->draw_count++];
    *draw = lone_draw(&search, &culler->stage->items[item], item, false);
    return (Visible){draw, 1, 1};
}
