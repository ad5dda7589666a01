/* How a case's frame time changed between two separate runs. */
#pragma once

#include "bench/stats/interval.h"

/* One case in one run. */
typedef struct {
    Sampling poses;
    const double *ms;
    const double *control_ms; /* at the same poses; the same array for the control itself */
    double wander, drift;     /* of the machine during the run, as in Noise; drift is zero if none was found */
} Showing;

/* New over old. */
typedef struct {
    double old_ms, new_ms; /* means over the poses that both runs reached */
    Interval frame;
    Interval against_control; /* of the frame over its control's, in which the machine's speed cancels */
} Change;

Change change_between(const Showing *old, const Showing *new);

/* Whether the frame surely grew by more than a share: either as a whole, or against its control while the frame's
 * own estimate agrees, since a control that got faster is no regression. */
bool change_is_regression(const Change *change, double share);
