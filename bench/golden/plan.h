/* Which pictures a request asks for, and where their goldens are. */
#pragma once

#include "bench/golden/golden.h"

typedef struct {
    double time_s;
    GateLimits limits;
    Techniques techniques;
    GoldenOutcome outcome; /* named, but not yet judged */
} Picture;

/* Pictures that one load of a scene and one job can draw. */
typedef struct {
    const char *scene_path;
    SceneOverrides overrides;
    size_t first_picture, picture_count;
} Sitting;

typedef struct {
    Picture *pictures;
    size_t picture_count;
    Sitting *sittings; /* cover the requested shard's pictures alone */
    size_t sitting_count;
    GoldenOutcome *orphans;
    size_t orphan_count;
} Plan;

bool plan_create(Arena *arena, const GoldenRequest *request, const char *driver, Plan *plan, Error *error);

/* The folder that holds a folder for each driver, unless the user names another. */
const char *plan_default_folder(Arena *arena, const Scene *scene);
