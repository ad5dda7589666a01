#include "passes/technique.h"

#define TELESCOPE(name) extern const TelescopeTechnique telescope_##name;
#define VIEWMODEL(name) extern const ViewmodelTechnique viewmodel_##name;
#include "passes/registry.def"
#undef TELESCOPE
#undef VIEWMODEL

static const TelescopeTechnique *const telescopes[] = {
#define TELESCOPE(name) &telescope_##name,
#define VIEWMODEL(name)
#include "passes/registry.def"
#undef TELESCOPE
#undef VIEWMODEL
};

static const ViewmodelTechnique *const viewmodels[] = {
#define TELESCOPE(name)
#define VIEWMODEL(name) &viewmodel_##name,
#include "passes/registry.def"
#undef TELESCOPE
#undef VIEWMODEL
};

const TelescopeTechnique *telescope_technique(uint32_t technique)
{
    return telescopes[technique];
}

const ViewmodelTechnique *viewmodel_technique(uint32_t technique)
{
    return viewmodels[technique];
}

const char *feature_name(Feature feature)
{
    return feature == FEATURE_TELESCOPE ? "telescope" : "viewmodel";
}

bool world_has_feature(const World *world, Feature feature)
{
    return feature == FEATURE_TELESCOPE ? world->telescope.enabled : world->viewmodel.enabled;
}

uint32_t technique_count(Feature feature)
{
    return feature == FEATURE_TELESCOPE ? COUNT_OF(telescopes) : COUNT_OF(viewmodels);
}

const TechniqueInfo *technique_info(Feature feature, uint32_t technique)
{
    return feature == FEATURE_TELESCOPE ? &telescopes[technique]->info : &viewmodels[technique]->info;
}

uint8_t technique_reference(Feature feature)
{
    for (uint32_t technique = 0; technique < technique_count(feature); technique++)
        if (technique_info(feature, technique)->is_reference)
            return (uint8_t)technique;
    return TECHNIQUE_OFF;
}

Techniques techniques_default(const World *world)
{
    Techniques techniques = {};
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        for (uint32_t technique = 0; technique < technique_count(feature); technique++)
            if (world_has_feature(world, feature) && technique_info(feature, technique)->is_default)
                techniques.of[feature] = (uint8_t)technique;
    return techniques;
}
