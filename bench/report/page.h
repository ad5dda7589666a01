#pragma once

#include "bench/report/findings.h"

/* report.html: the results, their pictures, and all the code and style to show them, in one file. */
void page_write(Arena *arena, FILE *stream, const Results *results);
