#include "bench/cli/session_info.h"

void session_info_add(DestinationInfo *info, Arena *arena, const SessionFacts *session)
{
    const Fact added[] = {
        {"xr_runtime", arena_format(arena, "%s", session->runtime)},
        {"xr_system", arena_format(arena, "%s", session->headset)},
        {"xr_recommended_size", arena_format(arena, "%ux%u", session->recommended_width, session->recommended_height)},
        {"xr_refresh_hz", arena_format(arena, "%.0f", (double)session->hz)},
        {"xr_performance_level", session->levels_asked ? "sustained_high" : "not_set"},
    };
    Fact *facts = ARENA_NEW(arena, Fact, info->fact_count + COUNT_OF(added));
    for (size_t i = 0; i < info->fact_count + COUNT_OF(added); i++)
        facts[i] = i < info->fact_count ? info->facts[i] : added[i - info->fact_count];
    info->facts = facts;
    info->fact_count += COUNT_OF(added);
    info->in_xr_session = true;
}
