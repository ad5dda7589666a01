#include "bench/scene/model.h"

bool model_load(Assets *assets, const char *path, bool with_materials, Model *model, Error *error)
{
    (void)assets, (void)with_materials, (void)model;
    return error_set(error, ERROR_INPUT, "%s: model files cannot be read yet", path);
}
