#include "passes/world/cull.h"

#include "passes/world/volume.h"

#include <string.h>

enum {
    LISTS_PER_FRAME = 8,
    CLUSTER_DRAWS_PER_FRAME = 8192,
    UNORDERED_ITEMS = 64, /* a visible subtree this small is taken as it lies, with no more sorting */
};

/* Splitting an object into clusters ends its instancing, which pays only if it fills this much of the view. */
static const float CLUSTER_SHARE_OF_VIEW = 0.1f;

/* One call of cull(), over the fixed items or over the movable ones. */
typedef struct {
    Culler *culler;
    const Stage *stage;
    uint32_t flags;
    Volume volume; /* in the items' space, as is `eye` */
    vec3s eye;
    vec3s shift;             /* from the items' space to frame space */
    float width_m, widening; /* half the view's width at the eye, and for each metre from it */
    uint32_t cluster_draw_limit;
    uint32_t gathered_count;
} Search;

void culler_create(Culler *culler, GpuContext *context, const Stage *stage)
{
    /* Few items of a large world are in more than the eyes' list, the lens' and the two of the shadow map. */
    uint32_t small_world = stage->item_count < 16384 ? stage->item_count : 16384;
    uint32_t list_draws = stage->surface_count + stage->blended_count;
    *culler = (Culler){.stage = stage,
                       .context = context,
                       .instance_limit = 4 * stage->item_count + (LISTS_PER_FRAME - 4) * small_world + 64,
                       .draw_limit = LISTS_PER_FRAME * list_draws + CLUSTER_DRAWS_PER_FRAME};
    culler->draws = GPU_NEW(context, Draw, culler->draw_limit);
    culler->sorting = GPU_NEW(context, Draw, list_draws + CLUSTER_DRAWS_PER_FRAME);
    culler->gathered_items = GPU_NEW(context, uint32_t, stage->item_count);
    culler->draw_of_surface = GPU_NEW(context, uint32_t, stage->surface_count);
}

void culler_begin_frame(Culler *culler, bool rehearsing, vec3s origin, Affine *instances)
{
    culler->rehearsing = rehearsing;
    culler->origin = origin;
    culler->instances = instances;
    culler->instance_count = 0;
    culler->draw_count = 0;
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

static Affine shifted(Affine transform, vec3s shift)
{
    for (int axis = 0; axis < 3; axis++)
        transform.row[axis] = glms_vec4_add(transform.row[axis], (vec4s){{0, 0, 0, shift.raw[axis]}});
    return transform;
}

static float squared_distance(const Box *box, vec3s point)
{
    vec3s outside = glms_vec3_sub(glms_vec3_abs(glms_vec3_sub(box->center, point)), box->half);
    return glms_vec3_norm2(glms_vec3_maxv(outside, glms_vec3_zero()));
}

/* The bits of positive floats sort as the floats do. */
static uint32_t draw_order(Rank rank, const Box *bounds, vec3s eye)
{
    float distance = rank == RANK_BLENDED ? glms_vec3_distance2(bounds->center, eye) : squared_distance(bounds, eye);
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return (uint32_t)rank << 30 | ((rank == RANK_BLENDED ? ~bits : bits) >> 1 & 0x3fffffff);
}

static Draw whole_draw(const Search *search, const Item *item)
{
    const Surface *surface = &search->stage->surfaces[item->surface];
    return (Draw){.order = draw_order(surface->material->rank, &item->bounds, search->eye),
                  .surface = item->surface,
                  .first_index = surface->mesh->mesh.first_index,
                  .index_count = surface->mesh->mesh.index_count};
}

/* Adds the visible clusters, each as a copy of `draw` unless it continues the one before. */
static void add_clusters(Search *search, const Volume *volume, const BoxNode *nodes, const BoxNode *node,
                         Crossings crossings, const Draw *draw, uint32_t first_draw)
{
    crossings = volume_test(volume, &node->box, crossings);
    if (crossings_outside(crossings))
        return;
    if (node->second_child && !crossings_inside(crossings)) {
        add_clusters(search, volume, nodes, node + 1, crossings, draw, first_draw);
        add_clusters(search, volume, nodes, nodes + node->second_child, crossings, draw, first_draw);
        return;
    }

    Culler *culler = search->culler;
    uint32_t first_index = draw->first_index + 3 * node->first;
    Draw *last = culler->draw_count > first_draw ? &culler->draws[culler->draw_count - 1] : NULL;
    bool out_of_draws = culler->draw_count >= search->cluster_draw_limit;
    if (!last || (last->first_index + last->index_count != first_index && !out_of_draws)) {
        last = &culler->draws[culler->draw_count++];
        *last = *draw;
        last->first_index = first_index;
    }
    last->index_count = first_index + 3 * node->count - last->first_index;
}

static bool is_worth_splitting(const Search *search, const Item *item)
{
    float view_m = search->width_m + search->widening * sqrtf(squared_distance(&item->bounds, search->eye));
    return search->culler->draw_count < search->cluster_draw_limit &&
           glms_vec3_max(item->bounds.half) > CLUSTER_SHARE_OF_VIEW * view_m;
}

static void add_alone(Search *search, uint32_t index, Crossings crossings)
{
    Culler *culler = search->culler;
    const Item *item = &search->stage->items[index];
    const Surface *surface = &search->stage->surfaces[item->surface];
    const Affine *transform = &search->stage->transforms[index];
    Draw draw = whole_draw(search, item);
    draw.first_instance = culler_add_instance(culler, shifted(*transform, search->shift));
    draw.instance_count = 1;
    if (!surface->mesh->clusters) {
        culler->draws[culler->draw_count++] = draw;
        return;
    }
    Volume in_mesh;
    volume_transform(&search->volume, crossings, transform, surface->material->constants.wave_height_m, &in_mesh);
    add_clusters(search, &in_mesh, surface->mesh->clusters, surface->mesh->clusters, crossings, &draw,
                 culler->draw_count);
}

static inline void visit_item(Search *search, uint32_t index, Crossings crossings)
{
    Culler *culler = search->culler;
    const Item *item = &search->stage->items[index];
    if ((item->flags & search->flags) != search->flags)
        return;
    if (!crossings_inside(crossings)) {
        crossings = volume_test(&search->volume, &item->bounds, crossings);
        if (crossings_outside(crossings))
            return;
        if (!crossings_inside(crossings) && search->stage->surfaces[item->surface].mesh->clusters &&
            is_worth_splitting(search, item)) {
            add_alone(search, index, crossings);
            return;
        }
    }

    uint32_t *draw_of_surface = &culler->draw_of_surface[item->surface];
    if (!*draw_of_surface) {
        if (search->stage->surfaces[item->surface].material->rank == RANK_BLENDED) {
            add_alone(search, index, crossings);
            return;
        }
        culler->draws[culler->draw_count] = whole_draw(search, item);
        culler->draws[culler->draw_count].first_instance = UINT32_MAX;
        *draw_of_surface = ++culler->draw_count;
    }
    culler->draws[*draw_of_surface - 1].instance_count++;
    culler->gathered_items[search->gathered_count++] = index;
}

/* The nearer child goes first, which puts each draw's instances roughly in order from front to back. */
static void visit_node(Search *search, const BoxNode *node, Crossings crossings)
{
    crossings = volume_test(&search->volume, &node->box, crossings);
    if (crossings_outside(crossings))
        return;
    if (!node->second_child || (crossings_inside(crossings) && node->count <= UNORDERED_ITEMS)) {
        for (uint32_t i = 0; i < node->count; i++)
            visit_item(search, node->first + i, crossings);
        return;
    }
    const BoxNode *first = node + 1;
    const BoxNode *second = search->stage->tree + node->second_child;
    bool swapped = squared_distance(&second->box, search->eye) < squared_distance(&first->box, search->eye);
    visit_node(search, swapped ? second : first, crossings);
    visit_node(search, swapped ? first : second, crossings);
}

/* Gives each instanced draw a run of instances, and fills the runs. */
static void write_instances(const Search *search, uint32_t first_draw)
{
    Culler *culler = search->culler;
    const Stage *stage = search->stage;
    bool fits = has_room(culler, search->gathered_count + search->gathered_count / FENCED_RUN_INSTANCES, 0);
    for (Draw *draw = culler->draws + first_draw; fits && draw < culler->draws + culler->draw_count; draw++) {
        if (draw->first_instance != UINT32_MAX)
            continue;
        draw->first_instance = culler->instance_count;
        culler->draw_of_surface[draw->surface] = culler->instance_count;
        culler->instance_count += draw->instance_count;
        if (draw->instance_count >= FENCED_RUN_INSTANCES)
            culler->instances[culler->instance_count++] = FENCE_INSTANCE;
    }
    vec3s to_frame = glms_vec3_negate(culler->origin);
    for (uint32_t i = 0; fits && i < search->gathered_count; i++) {
        uint32_t index = culler->gathered_items[i];
        Affine *instance = &culler->instances[culler->draw_of_surface[stage->items[index].surface]++];
        *instance = index < stage->fixed_count ? shifted(stage->transforms[index], to_frame) : stage->transforms[index];
    }
    for (uint32_t i = first_draw; i < culler->draw_count; i++)
        culler->draw_of_surface[culler->draws[i].surface] = 0;
}

/* A radix sort: it is stable, and unlike qsort it never allocates. */
static void sort_draws(Draw *draws, Draw *spare, uint32_t count)
{
    for (int shift = 0; shift < 32 && count > 1; shift += 8) {
        uint32_t starts[257] = {0};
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

static void search_view(Culler *culler, const View *view, uint32_t flags)
{
    const Stage *stage = culler->stage;
    uint32_t first_draw = culler->draw_count;
    uint32_t seeing = view->camera_count > 1 && view->cameras[EYE_LEFT].blind ? EYE_RIGHT : EYE_LEFT;
    const Camera *camera = &view->cameras[seeing];
    float half_width = (camera->fov.left + camera->fov.right) / 2;
    Search search = {.culler = culler,
                     .stage = stage,
                     .flags = flags,
                     .eye = camera->pose.position,
                     .width_m = view->orthographic ? half_width : 0,
                     .widening = view->orthographic ? 0 : half_width,
                     .cluster_draw_limit = first_draw + CLUSTER_DRAWS_PER_FRAME / LISTS_PER_FRAME};
    Crossings all = volume_of_view(view, &search.volume);

    for (uint32_t index = stage->fixed_count; index < stage->item_count; index++)
        visit_item(&search, index, all);
    if (stage->fixed_count && !(flags & ITEM_VIEWMODEL)) {
        search.shift = glms_vec3_negate(culler->origin);
        search.eye = glms_vec3_add(search.eye, culler->origin);
        Affine frame_from_world = affine_from_matrix(glms_translate_make(search.shift));
        volume_transform(&search.volume, all, &frame_from_world, 0, &search.volume);
        visit_node(&search, stage->tree, all);
    }
    write_instances(&search, first_draw);
}

static void list_every_surface(Culler *culler, uint32_t flags)
{
    for (uint32_t i = 0; i < culler->stage->surface_count; i++) {
        const Surface *surface = &culler->stage->surfaces[i];
        if ((surface->possible_flags & flags) == flags)
            culler->draws[culler->draw_count++] =
                (Draw){.order = (uint32_t)surface->material->rank << 30, .surface = i};
    }
}

Visible cull(Culler *culler, const View *view, uint32_t flags)
{
    const Stage *stage = culler->stage;
    Draw *draws = culler->draws + culler->draw_count;
    if (!has_room(culler, 0, stage->surface_count + stage->blended_count + CLUSTER_DRAWS_PER_FRAME / LISTS_PER_FRAME))
        return (Visible){0};
    if (culler->rehearsing)
        list_every_surface(culler, flags);
    else
        search_view(culler, view, flags);

    Visible visible = {.draws = draws, .count = (uint32_t)(culler->draws + culler->draw_count - draws)};
    sort_draws(draws, culler->sorting, visible.count);
    visible.opaque_count = visible.count;
    while (visible.opaque_count && draws[visible.opaque_count - 1].order >> 30 == RANK_BLENDED)
        visible.opaque_count--;
    return visible;
}
