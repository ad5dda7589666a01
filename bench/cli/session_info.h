/* What any destination in an OpenXR session needs. */
#pragma once

#include "bench/cli/destination.h"
#include "bench/xr/measure.h"

/* Marks results as taken in a session, and appends its facts to theirs. */
void session_info_add(DestinationInfo *info, Arena *arena, const SessionFacts *session);
