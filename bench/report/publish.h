/* All the files of a run. */
#pragma once

#include "bench/report/findings.h"
#include "bench/report/output.h"

/* About how much room they take. */
size_t publish_expected_bytes(const RunRequest *request);

/* Writes the pictures, frames.csv, summary.md, report.html and results.json: all of them, or none. */
bool publish_results(Output *output, const Results *results, Error *error);
