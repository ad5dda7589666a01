/* A scene's trace, sorted by what the telescope is doing, and the poses in it that are worth a picture. */
#pragma once

#include "bench/scene/scene.h"
#include "bench/stats/interval.h"

static_assert(TELESCOPE_USE_COUNT == STRATUM_LIMIT, "the telescope's uses are the strata");

typedef struct {
    FrameState *states; /* every frame, or an even spread of a long trace's */
    uint32_t *frames;   /* the number of each in the trace */
    Sampling uses;      /* the use of each */

    /* For each use with a share, the state that stands for it: one that has the features in view. */
    uint32_t showcases[TELESCOPE_USE_COUNT];
    bool pictured[FEATURE_COUNT][TELESCOPE_USE_COUNT]; /* the showcases at which a feature's quality is judged */
} Survey;

Survey survey_scene(Arena *arena, const Scene *scene);
