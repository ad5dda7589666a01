#include "bench/wire/job_check.h"

#include "bench/wire/record.h"

/* Above any device's limit, which the renderer checks, and low enough that no size in bytes overflows. */
enum { SIDE_LIMIT = 1 << 16, MSAA_LIMIT = 64 };

static bool all_valid(const bool *const *flags, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!wire_bool_is_valid(flags[i]))
            return false;
    return true;
}

#define ALL_VALID(...) all_valid((const bool *[]){__VA_ARGS__}, COUNT_OF(((const bool *[]){__VA_ARGS__})))

static bool flags_are_valid(const Job *job)
{
    const World *world = &job->world;
    const Telescope *telescope = &world->telescope;
    bool ok = ALL_VALID(&world->sun.shadows, &world->sky.enabled, &world->ambient_occlusion, &world->viewmodel.enabled,
                        &telescope->enabled, &telescope->collapsible, &telescope->glass, &telescope->reticle);
    for (size_t i = 0; ok && i < world->texture_count; i++)
        ok = ALL_VALID(&world->textures[i].nearest, &world->textures[i].srgb);
    for (size_t i = 0; ok && i < world->material_count; i++)
        ok = ALL_VALID(&world->materials[i].unlit, &world->materials[i].double_sided);
    for (size_t i = 0; ok && i < world->object_count; i++)
        ok = ALL_VALID(&world->objects[i].first_person, &world->objects[i].in_lens, &world->objects[i].casts_shadow);
    for (size_t i = 0; ok && i < job->state_count; i++)
        ok = wire_bool_is_valid(&job->states[i].telescope.open);
    return ok;
}

static bool display_is_valid(const Display *display)
{
    return display->width >= 1 && display->width <= SIDE_LIMIT && display->height >= 1 &&
           display->height <= SIDE_LIMIT && display->view_count >= 1 && display->view_count <= EYE_COUNT &&
           display->msaa >= 1 && display->msaa <= MSAA_LIMIT && (display->msaa & (display->msaa - 1)) == 0;
}

static bool step_is_valid(const Job *job, const Step *step)
{
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (step->techniques.of[feature] >= technique_count(feature))
            return false;
    return (uint32_t)step->kind < STEP_KIND_COUNT && step->state < job->state_count;
}

bool job_check(const Job *job, Error *error)
{
    if (!flags_are_valid(job))
        return record_damaged(error, "a flag of the job is neither true nor false");
    if (!display_is_valid(&job->display))
        return record_damaged(error, "the job's display cannot be");
    for (size_t i = 0; i < job->step_count; i++)
        if (i > UINT32_MAX || !step_is_valid(job, &job->steps[i]))
            return record_damaged(error, "step %zu names a kind, state or technique that there is not", i);
    return world_check(&job->world, error);
}
