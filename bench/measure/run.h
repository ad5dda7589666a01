/* The main job: measures a scene, or each of a sweep's, judges the pictures and checks the goldens. */
#pragma once

#include "bench/measure/quality.h"

enum { SWEEP_LIMIT = 16 };

typedef struct {
    CaseList cases;
    MeasureSettings settings; /* the seconds are shared between the scenes */
    SceneOverrides overrides; /* as given, without the sweep's */

    const char *sweep_key; /* nullptr for none */
    const char *sweep_values[SWEEP_LIMIT];
    Scene scenes[SWEEP_LIMIT]; /* one for each value, or one */
    size_t scene_count;
} RunRequest;

typedef struct {
    const Scene *scene;
    const char *setting; /* "KEY=VALUE" in a sweep, and otherwise empty */
    Recording recording; /* without its pictures */
    Analysis analysis;
} Measurement;

typedef struct {
    const RunRequest *request;
    Measurement *measurements; /* at least one */
    size_t measurement_count;
    Galleries galleries; /* of the first */
    GoldenResults goldens;
    bool partial;        /* Ctrl-C or a failure cut something short */
    const char *failure; /* that failure's message; nullptr for none */
} Run;

/* After Ctrl-C it succeeds with what there is, if that is at least a round. After a failure, any measurements that
 * the run counts are sound, and worth publishing. */
bool run_measure(Arena *arena, const RunRequest *request, const JobRunner *runner, Progress *progress, Run *run,
                 Error *error);
