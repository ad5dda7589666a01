/* The options of the commands that read other tools' recordings. */
#pragma once

#include "bench/cli/command.h"
#include "bench/trace/import.h"

/* --axes, --columns, --time-unit, --length-unit */
extern const Option trace_options[];

/* Reads the first operand with those options, and prints the notes. Without --axes they are OpenXR's. */
bool trace_from(const Arguments *arguments, OwnFormat own_format, Trace *trace, ImportReport *report, Error *error);
