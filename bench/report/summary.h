/* A run in a screenful, for the terminal and for summary.md. */
#pragma once

#include "bench/report/findings.h"
#include "bench/report/sheet.h"

void summary_print(const Sheet *sheet, const Results *results);
