/* A file seldom names its unit of length, and a wrong one would replay as a giant or a doll. */
#pragma once

#include "bench/trace/trace.h"

/* Refuses rows whose sizes are no person's. The error starts with ": ", to follow the file's name. */
bool trace_check_scale(const Trace *trace, Error *error);
