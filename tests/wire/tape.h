/* Records in memory: write to `stream`, then read them back as often as needed. */
#pragma once

#include "bench/wire/record.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    RecordStream stream;
    char *bytes;
    size_t size;
} Tape;

static inline void tape_start(Tape *tape)
{
    *tape = (Tape){};
    tape->stream.file = open_memstream(&tape->bytes, &tape->size);
}

/* Returns the size. */
static inline size_t tape_stop(Tape *tape)
{
    fflush(tape->stream.file);
    return tape->size;
}

/* Of the first `size` bytes. The caller closes the file. */
static inline RecordStream tape_play(const Tape *tape, size_t size)
{
    return (RecordStream){.file = fmemopen(tape->bytes, size, "r")};
}

static inline void tape_free(Tape *tape)
{
    fclose(tape->stream.file);
    free(tape->bytes);
}

#define assert_says(error, text) cr_assert_not_null(strstr((error).message, text), "%s", (error).message)
