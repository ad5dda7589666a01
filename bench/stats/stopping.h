/* When a run has measured enough. The rule reads how wide intervals are, and never whether they show a winner:
 * stopping at the first winner would find one in noise. */
#pragma once

#include "bench/stats/series.h"

typedef enum { STOP_NOT_YET, STOP_PRECISE, STOP_TIME, STOP_FRAME_LIMIT, STOP_INTERRUPTED } StopReason;

/* Drawn however short the time, so that every stratum is seen and there is an interval. */
enum { LEAST_ROUNDS = STRATUM_LIMIT };

/* Set the first two and leave the rest zero. */
typedef struct {
    double seconds;
    double precision; /* the half-width wanted of each frame ratio, such as 0.005; zero to use all the time */

    size_t next_look_round;
    bool was_precise;
} StoppingRule;

/* Call it after each round. */
StopReason stopping_check(StoppingRule *rule, const Series *series);

const char *stop_reason_name(StopReason reason);
