/* Whatever the results reader accepts must also compare and print. */
#include "bench/report/side_by_side.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *nowhere;
    if (!nowhere)
        nowhere = fopen("/dev/null", "we");

    Arena arena = {};
    Bytes text = {memcpy(arena_allocate(&arena, size + 1, 1), data, size), size};
    SavedRun run;
    Error error;
    if (saved_parse(&arena, "results.json", text, &run, &error)) {
        Sheet sheet = {.arena = &arena, .stream = nowhere, .markdown = size % 2};
        print_changes(&sheet, &run, &run, 0.05);
        print_mismatches(&sheet, &run, &run);
        print_headsets(&sheet, &run, (const char *[]){"serial"}, 1);
    }
    arena_free(&arena);
    return 0;
}
