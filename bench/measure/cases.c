#include "bench/measure/cases.h"

bool cases_add(Arena *arena, CaseList *cases, Feature feature, const uint8_t *techniques, size_t count, Error *error)
{
    if (cases->count + count + 1 > CASE_LIMIT)
        return error_set(error, ERROR_INPUT, "--%s: a run takes at most %d cases, with their controls",
                         feature_name(feature), CASE_LIMIT);

    size_t control = cases->count++;
    cases->items[control] = (Case){feature, TECHNIQUE_OFF, technique_info(feature, TECHNIQUE_OFF)->name, control};
    unsigned mentions[TECHNIQUE_LIMIT] = {};
    for (size_t i = 0; i < count; i++) {
        unsigned mention = ++mentions[techniques[i]];
        const char *name = technique_info(feature, techniques[i])->name;
        if (mention > 1)
            name = arena_format(arena, "%s#%u", name, mention);
        if (mention > 1 || techniques[i] != TECHNIQUE_OFF)
            cases->items[cases->count++] = (Case){feature, techniques[i], name, control};
    }
    return true;
}

bool cases_add_all(Arena *arena, CaseList *cases, const World *world, Error *error)
{
    uint8_t techniques[TECHNIQUE_LIMIT];
    for (size_t i = 0; i < TECHNIQUE_LIMIT; i++)
        techniques[i] = (uint8_t)i;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (world_has_feature(world, feature) &&
            !cases_add(arena, cases, feature, techniques, technique_count(feature), error))
            return false;
    return cases->count || cases_add(arena, cases, FEATURE_TELESCOPE, nullptr, 0, error);
}

size_t cases_in_feature(const CaseList *cases, size_t control)
{
    size_t end = control;
    while (end < cases->count && cases->items[end].control == control)
        end++;
    return end - control;
}

Techniques techniques_with(const World *world, Feature feature, uint8_t technique)
{
    Techniques techniques = techniques_default(world);
    techniques.of[feature] = technique;
    return techniques;
}
