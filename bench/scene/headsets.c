#include "bench/scene/headsets.h"

#include <string.h>

const char *const headset_names[] = {"quest2", "quest-pro", "quest3", "flat", nullptr};

static const char *const definitions[] = {
    "{\"size\": [1440, 1584], \"fov\": {\"left\": 52, \"right\": 45, \"up\": 48, \"down\": 50}}",
    "{\"size\": [1440, 1584], \"fov\": {\"left\": 54, \"right\": 40, \"up\": 42, \"down\": 54}}",
    "{\"size\": [1680, 1760], \"fov\": {\"left\": 54, \"right\": 40, \"up\": 44, \"down\": 55}}",
    /* 90 degrees across, with square pixels. */
    [3] = "{\"size\": [1920, 1080], \"fov\": {\"left\": 45, \"right\": 45, \"up\": 29.357754, \"down\": 29.357754},"
          "\"views\": 1, \"hz\": 60}",
};

cJSON *headset_json(const char *name)
{
    for (size_t i = 0; headset_names[i]; i++) {
        if (strcmp(headset_names[i], name) == 0)
            return cJSON_Parse(definitions[i]);
    }
    return nullptr;
}
