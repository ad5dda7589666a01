#include "bench/report/side_by_side.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(side_by_side, each_headset_has_a_column_and_its_flaws_are_named)
{
    Arena arena = {};
    Error error;
    SavedRun runs[2];
    for (int i = 0; i < 2; i++)
        cr_assert(saved_read(&arena, "tests/report", &runs[i], &error), "%s", error.message);
    runs[1].cases[0].median_gpu_ms = 20;
    runs[1].case_count = 1;
    runs[1].throttled = true;

    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    print_headsets(&(Sheet){.arena = &arena, .stream = stream, .markdown = true}, runs, (const char *[]){"A", "B"}, 2);
    fclose(stream);
    const char *const lines[] = {"|  | A | B |\n| --- | ---: | ---: |\n",
                                 "| telescope off: frame ms | 10.00 | 20.00 |\n",
                                 "| telescope portal: added ms | 2.00 ± 1.50 | - |\n", "B was throttled"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        cr_expect_not_null(strstr(text, lines[i]), "no %s in %s", lines[i], text);
    free(text);
    arena_free(&arena);
}
