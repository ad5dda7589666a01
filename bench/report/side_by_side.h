/* Saved runs, set beside each other. */
#pragma once

#include "bench/report/saved.h"
#include "bench/report/sheet.h"

/* Sentences on whatever makes two runs unlike, other than their builds. */
void print_mismatches(const Sheet *sheet, const SavedRun *old, const SavedRun *new);

/* Prints how each case changed, and returns how many surely grew by more than `fail_share`, which may be infinite. */
size_t print_changes(const Sheet *sheet, const SavedRun *old, const SavedRun *new, double fail_share);

/* One run's cases on several headsets. */
void print_headsets(const Sheet *sheet, const SavedRun *runs, const char *const *serials, size_t count);
