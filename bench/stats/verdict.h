#pragma once

#include "bench/stats/interval.h"

typedef enum { VERDICT_INCONCLUSIVE, VERDICT_SAME, VERDICT_A_FASTER, VERDICT_B_FASTER } Verdict;

/* From the ratio of a's time to b's. A difference that is surely under 1% is `same`, even if it is surely there. */
static inline Verdict verdict_of(Interval ratio)
{
    if (ratio.low >= 0.99 && ratio.high <= 1.01)
        return VERDICT_SAME;
    if (ratio.high < 1)
        return VERDICT_A_FASTER;
    return ratio.low > 1 ? VERDICT_B_FASTER : VERDICT_INCONCLUSIVE;
}

static inline const char *verdict_name(Verdict verdict)
{
    return (const char *[]){"inconclusive", "same", "a_faster", "b_faster"}[verdict];
}
