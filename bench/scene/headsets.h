/* The headsets that have names. */
#pragma once

#include <cjson/cJSON.h>

#define DEFAULT_HEADSET "quest3"

extern const char *const headset_names[]; /* ends with nullptr */

/* The headset as a scene would spell it out, or nullptr if there is no such name. The caller deletes it. */
cJSON *headset_json(const char *name);
