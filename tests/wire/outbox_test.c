#include "bench/wire/outbox.h"
#include "tests/support/wrap.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

TestSuite(outbox, .timeout = 60);

DECLARE_WRAPPED(calloc);
DECLARE_WRAPPED(realloc);

static thread_local size_t allocation_count;

void *WRAPPER(calloc)(size_t count, size_t size)
{
    allocation_count++;
    return REAL(calloc)(count, size);
}

void *WRAPPER(realloc)(void *memory, size_t size)
{
    allocation_count++;
    return REAL(realloc)(memory, size);
}

Test(outbox, sending_allocates_nothing)
{
    Error error;
    FILE *link = fopen("/dev/null", "w");
    Outbox *outbox = outbox_open(link, &error);
    size_t at_start = allocation_count;
    for (int i = 0; i < 100000; i++)
        outbox_send(outbox, i % 2 ? RECORD_SAMPLE : RECORD_INPUT, (char[200]){}, 200);
    size_t at_end = allocation_count;
    outbox_close(outbox);
    fclose(link);
    cr_assert(at_start > 0 && at_end == at_start);
}

/* A pipe holds far less than this, so a sender that waited for the reader would never return. */
Test(outbox, sending_does_not_wait_for_a_link_that_nobody_reads)
{
    enum { COUNT = 20000 };
    int ends[2];
    Error error;
    cr_assert_eq(pipe(ends), 0);
    FILE *link = fdopen(ends[1], "w");
    Outbox *outbox = outbox_open(link, &error);
    bool ok = true;
    for (uint32_t i = 0; i < COUNT; i++)
        ok = ok && outbox_send(outbox, RECORD_SAMPLE, &i, sizeof i);

    RecordStream stream = {.file = fdopen(ends[0], "r")};
    for (uint32_t i = 0, sent = 0; i < COUNT; i++)
        ok = ok && record_read_into(&stream, RECORD_SAMPLE, &sent, sizeof sent, &error) && sent == i;
    cr_assert(ok);
    outbox_close(outbox);
    fclose(link);
    fclose(stream.file);
}

Test(outbox, a_broken_link_is_noticed)
{
    Error error;
    FILE *link = fopen("/dev/full", "w");
    cr_assert(link);
    Outbox *outbox = outbox_open(link, &error);
    while (outbox_send(outbox, RECORD_END, nullptr, 0))
        usleep(1000);
    outbox_close(outbox);
    cr_assert(ferror(link));
    fclose(link);
}
