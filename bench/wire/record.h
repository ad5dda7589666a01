/* The framing of all that travels between host and headset. Needs only libc.
 *
 * A stream is a run of records, each a kind, a length and a checksum followed by that many bytes. Each checksum also
 * covers the one before it, so a reader that reaches RECORD_END has seen every byte, in order. Payloads are structs as
 * they lie in memory: both ends come from one build, which greeting.h checks. */
#pragma once

#include "bench/base/arena.h"
#include "passes/error.h"

#include <stdint.h>
#include <stdio.h>

typedef enum {
    RECORD_END = 1,
    RECORD_DATA, /* in a file, where its place says what it is */
    RECORD_RUN,
    RECORD_STOP,
    RECORD_DEVICE,
    RECORD_SAMPLE,
    RECORD_PICTURE,
    RECORD_ERROR, /* an Error, sent in place of whatever was due */
    RECORD_INPUT, /* this and the next come from a live session */
    RECORD_NEWS,
    RECORD_KIND_LIMIT
} RecordKind;

typedef struct {
    uint32_t magic;
    uint32_t kind;
    uint64_t size;
    uint64_t checksum;
} RecordHeader;

/* Start it as {file}. */
typedef struct {
    FILE *file;        /* may be nullptr for writing, to learn the checksum alone */
    uint64_t checksum; /* of all records so far */
} RecordStream;

typedef struct {
    RecordKind kind;
    void *payload; /* aligned for any type */
    size_t size;
} Record;

/* A failure shows in ferror(). */
void record_write(RecordStream *stream, RecordKind kind, const void *payload, size_t size);

/* Refuses a payload over the limit before making room for it. */
bool record_read(RecordStream *stream, Arena *arena, size_t limit_bytes, Record *record, Error *error);

/* Checks a record's kind and size. For RECORD_ERROR, fails with the error that it carries. */
bool record_expect(const Record *record, RecordKind kind, size_t size, Error *error);

/* Reads a record of that kind and size into `payload`. */
bool record_read_into(RecordStream *stream, RecordKind kind, void *payload, size_t size, Error *error);

/* Fills the error for a stream that no sound writer makes, and is false. */
#define record_damaged(error, ...) \
    (error_write(error, ERROR_DEVICE, __VA_ARGS__), error_prefix(error, "damaged data: "))

/* For text from a headset that goes to a terminal or into results: ends it within `size` and leaves only ASCII that
 * prints. */
void wire_make_printable(char *text, size_t size);

/* For a bool that came from outside the process, which it is not safe to read until this has passed. */
static inline bool wire_bool_is_valid(const bool *flag)
{
    return *(const uint8_t *)flag <= 1;
}
