#include "bench/measure/schedule.h"

#include "bench/stats/design.h"
#include "bench/stats/stopping.h"

/* The schedule is made ahead, so it is as long as the fastest device could want, up to a limit on its memory. */
enum { MOST_FRAMES_PER_SECOND = 10000, TIMED_STEP_LIMIT = 200000 };

enum { RUN_UP_FRAMES = 72 };

typedef struct {
    Schedule *schedule;
    const World *world;
    const CaseList *cases;
} Planner;

static void add_step(const Planner *planner, StepKind kind, uint32_t state, size_t case_index)
{
    Feature feature =
        case_index < CASE_LIMIT ? planner->cases->items[case_index].feature : (Feature)(case_index - CASE_LIMIT);
    uint8_t technique =
        case_index < CASE_LIMIT ? planner->cases->items[case_index].technique : technique_reference(feature);
    Schedule *schedule = planner->schedule;
    schedule->step_cases[schedule->step_count] = (uint8_t)case_index;
    schedule->steps[schedule->step_count++] = (Step){kind, state, techniques_with(planner->world, feature, technique)};
}

static bool has_reference_case(const CaseList *cases, Feature feature)
{
    for (size_t i = 0; i < cases->count; i++)
        if (cases->items[i].feature == feature && cases->items[i].technique == technique_reference(feature))
            return true;
    return false;
}

/* Some drivers compile a shader at its first draw, so every case is drawn in every use before anything is timed.
 * An inspected frame is spared that where it is likely: with a case that is new, and at a pose that is. */
static void add_preparation(const Planner *planner, TelescopeUse use, bool timing_only)
{
    const Survey *survey = &planner->schedule->survey;
    bool cases_are_new = planner->schedule->step_count == 0;
    for (size_t i = 0; i < planner->cases->count; i++) {
        Feature feature = planner->cases->items[i].feature;
        bool pictured = !timing_only && survey->pictured[feature][use] && world_has_feature(planner->world, feature);
        if (pictured || cases_are_new || i == 0)
            add_step(planner, pictured ? STEP_PICTURE : STEP_WARM_UP, survey->showcases[use], i);
        if (pictured && planner->cases->items[i].control == i && !has_reference_case(planner->cases, feature))
            add_step(planner, STEP_PICTURE, survey->showcases[use], CASE_LIMIT + feature);
        add_step(planner, STEP_INSPECT, survey->showcases[use], i);
    }
}

/* Reading pictures back leaves a GPU idle, and its clock falls. The last frame gives the sample from which the
 * measuring time counts. */
static void add_run_up(const Planner *planner)
{
    uint32_t state = planner->schedule->steps[0].state;
    for (size_t i = 0; i < RUN_UP_FRAMES; i++)
        add_step(planner, i + 1 < RUN_UP_FRAMES ? STEP_WARM_UP : STEP_INSPECT, state, i % planner->cases->count);
}

static void add_rounds(Arena *arena, const Planner *planner, uint64_t seed)
{
    const CaseList *cases = planner->cases;
    size_t round_count = planner->schedule->round_limit;
    /* The poses draw on the seed first and by a fixed amount, so that runs of any length or cases share them. */
    Random random = {seed};
    const uint32_t *poses = design_poses(arena, &planner->schedule->survey.uses, round_count, &random);
    const uint8_t *orders[FEATURE_COUNT] = {};
    for (size_t control = 0; control < cases->count; control += cases_in_feature(cases, control))
        orders[cases->items[control].feature] =
            design_orders(arena, cases_in_feature(cases, control), round_count, &random);

    for (size_t round = 0; round < round_count; round++) {
        for (size_t control = 0, count = 0; control < cases->count; control += count) {
            count = cases_in_feature(cases, control);
            const uint8_t *order = orders[cases->items[control].feature] + round * count;
            for (size_t place = 0; place < count; place++)
                add_step(planner, STEP_TIME, poses[design_pose_of_round(round)], control + order[place]);
        }
    }
}

size_t schedule_frame_limit(double seconds)
{
    return (size_t)fmin(seconds * MOST_FRAMES_PER_SECOND, TIMED_STEP_LIMIT);
}

Schedule schedule_make(Arena *arena, const Scene *scene, const CaseList *cases, const MeasureSettings *settings,
                       const DeviceInfo *device)
{
    size_t timed_steps = schedule_frame_limit(settings->seconds);
    Schedule schedule = {.survey = survey_scene(arena, scene),
                         .round_limit = LEAST_ROUNDS + timed_steps / cases->count};
    size_t capacity = (schedule.round_limit + 3 * (size_t)TELESCOPE_USE_COUNT) * cases->count + RUN_UP_FRAMES;
    schedule.steps = ARENA_NEW(arena, Step, capacity);
    schedule.step_cases = ARENA_NEW(arena, uint8_t, capacity);

    Planner planner = {&schedule, &scene->world, cases};
    const Survey *survey = &schedule.survey;
    for (TelescopeUse use = TELESCOPE_USE_COUNT; use-- > 0;) /* from the use that draws most */
        if (survey->uses.shares[use] > 0)
            add_preparation(&planner, use, settings->timing_only);
    if (!device->software)
        add_run_up(&planner);
    schedule.first_timed_step = schedule.step_count;
    add_rounds(arena, &planner, settings->seed);
    return schedule;
}
