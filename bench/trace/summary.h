/* What a trace holds, for people to read. */
#pragma once

#include "bench/trace/import.h"

#include <stdio.h>

/* Length, rate, gaps and range of motion. */
void trace_print_summary(FILE *stream, const Trace *trace);

/* The columns and the units that were taken. */
void trace_print_reading(FILE *stream, const ImportReport *report);

void trace_print_notes(FILE *stream, const char *path, const Trace *trace);
