#include "passes/technique.h"

const TelescopeTechnique telescope_off = {
    .info = {.name = "off", .summary = "the control: the same tube, with a dark lens"},
};
