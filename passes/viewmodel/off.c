#include "passes/technique.h"

const ViewmodelTechnique viewmodel_off = {
    .info = {.name = "off", .summary = "the control: no first-person objects"},
};
