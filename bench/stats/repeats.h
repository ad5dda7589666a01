/* A machine that changes speed within a round makes some of its cases look dear. Taking each case's least time mends
 * that only if the other round ran wholly at the faster speed. */
#pragma once

#include "bench/stats/series.h"

/* `ms` has each case's least time, as [pose * case_count + case]. Where a pose's two rounds disagree about a group of
 * cases, and one round is far more like the nearest poses in the trace than those times are, they take its proportions.
 * Returns how many disagreements there were. */
size_t repeats_reconcile(const Series *series, size_t pose_count, double *ms);
