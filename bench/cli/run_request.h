/* What `run` is asked to measure. */
#pragma once

#include "bench/cli/command.h"
#include "bench/measure/run.h"

/* --telescope, --viewmodel, --seconds, --sweep and the like */
extern const Option run_options[];

/* Loads every scene that the run needs, so that a fault in any is found before measuring. `headset` is the preset to
 * use unless the arguments choose one, or nullptr. All goes in the arguments' arena. */
bool run_request_from(const Arguments *arguments, const char *headset, RunRequest *request, Error *error);

/* What loading the scenes and traces left out or assumed, on standard error. A sweep does not repeat them. */
void run_request_print_notes(const RunRequest *request);
