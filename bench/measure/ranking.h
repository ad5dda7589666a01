/* Which technique of a feature wins, and where in a sweep that changes. */
#pragma once

#include "bench/measure/run.h"

typedef struct {
    size_t leader; /* the case that adds least */
    /* The cases that the leader is not surely faster than, as a bit for each. With none, it is the winner. */
    uint64_t rivals;
} Ranking;

/* A feature is ranked if it has two techniques besides its control. */
static inline bool is_ranked(const CaseList *cases, size_t index)
{
    return cases->items[index].control == index && cases_in_feature(cases, index) > 2;
}

Ranking ranking_of(const CaseList *cases, const Analysis *analysis, size_t control);

/* Two measurements of a sweep that disagree: in each, one case is surely faster than the other's leader. */
typedef struct {
    size_t before, after; /* measurements */
    size_t from, to;      /* cases */
} WinnerChange;

/* Returns how many there are. A lead that only passes between techniques that cannot be told apart is no change. */
size_t ranking_changes(const Run *run, size_t control, WinnerChange changes[SWEEP_LIMIT]);
