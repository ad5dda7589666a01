/* What `golden check` and `golden update` share. */
#pragma once

#include "bench/cli/destination.h"
#include "bench/golden/golden.h"

/* --golden, --out, --shard */
extern const Option golden_options[];

/* What a command does with one destination's results. `out_folder` is nullptr if neither --out nor a default gave one.
 */
typedef bool GoldenEnding(const GoldenResults *results, const DeviceInfo *device, const char *out_folder, Error *error);

/* Checks the goldens that the arguments name on each destination, writes the report and calls `ending`. */
bool golden_command_run(const Arguments *arguments, const char *default_out_folder, GoldenEnding *ending, Error *error);
