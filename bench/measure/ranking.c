#include "bench/measure/ranking.h"

static_assert(CASE_LIMIT <= 64, "Ranking.rivals has a bit for each case");

static bool is_faster(const Analysis *analysis, size_t a, size_t b)
{
    return analysis_contrast(analysis, a, b, WHOLE_TRACE).verdict == VERDICT_A_FASTER;
}

Ranking ranking_of(const CaseList *cases, const Analysis *analysis, size_t control)
{
    size_t end = control + cases_in_feature(cases, control);
    Ranking ranking = {.leader = control + 1};
    for (size_t i = control + 2; i < end; i++)
        if (analysis_contrast(analysis, i, ranking.leader, WHOLE_TRACE).frame_ratio.estimate < 1)
            ranking.leader = i;
    for (size_t i = control + 1; i < end; i++)
        if (i != ranking.leader && !is_faster(analysis, ranking.leader, i))
            ranking.rivals |= UINT64_C(1) << i;
    return ranking;
}

size_t ranking_changes(const Run *run, size_t control, WinnerChange changes[SWEEP_LIMIT])
{
    const CaseList *cases = &run->request->cases;
    size_t count = 0;
    size_t since = 0;
    for (size_t after = 1; after < run->measurement_count; after++) {
        const Analysis *later = &run->measurements[after].analysis;
        size_t to = ranking_of(cases, later, control).leader;
        for (size_t before = after; before-- > since;) {
            const Analysis *earlier = &run->measurements[before].analysis;
            size_t from = ranking_of(cases, earlier, control).leader;
            if (is_faster(earlier, from, to) && is_faster(later, to, from)) {
                changes[count++] = (WinnerChange){before, after, from, to};
                since = after;
                break;
            }
        }
    }
    return count;
}
