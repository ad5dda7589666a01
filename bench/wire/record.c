#include "bench/wire/record.h"

#include <inttypes.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { RECORD_MAGIC = 0x31524250 }; /* "PBR1" */

static uint64_t chain(uint64_t checksum, uint32_t kind, const void *payload, size_t size)
{
    return XXH3_64bits_withSeed(payload, size, checksum + kind);
}

void record_write(RecordStream *stream, RecordKind kind, const void *payload, size_t size)
{
    stream->checksum = chain(stream->checksum, kind, payload, size);
    if (!stream->file)
        return;
    RecordHeader header = {RECORD_MAGIC, kind, size, stream->checksum};
    fwrite(&header, sizeof header, 1, stream->file);
    if (size)
        fwrite(payload, size, 1, stream->file);
}

bool record_read(RecordStream *stream, Arena *arena, size_t limit_bytes, Record *record, Error *error)
{
    RecordHeader header;
    if (fread(&header, sizeof header, 1, stream->file) != 1)
        return record_damaged(error, "it stops before its end marker");
    if (header.magic != RECORD_MAGIC || header.kind < RECORD_END || header.kind >= RECORD_KIND_LIMIT)
        return record_damaged(error, "something other than a record is in it");
    if (header.size > (header.kind == RECORD_ERROR ? sizeof(Error) : limit_bytes))
        return record_damaged(error, "a record claims %" PRIu64 " bytes, where at most %zu can be", header.size,
                              limit_bytes);

    *record = (Record){header.kind, arena_allocate(arena, header.size, 1), header.size};
    if (fread(record->payload, 1, record->size, stream->file) != record->size)
        return record_damaged(error, "it stops inside a record");
    stream->checksum = chain(stream->checksum, header.kind, record->payload, record->size);
    return stream->checksum == header.checksum || record_damaged(error, "a checksum is wrong");
}

void wire_make_printable(char *text, size_t size)
{
    text[size - 1] = '\0';
    for (; *text; text++)
        if (*text < ' ' || *text > '~')
            *text = '?';
}

static bool take_error(const Error *sent, Error *error)
{
    if (!memchr(sent->message, '\0', sizeof sent->message) || (sent->kind != ERROR_INPUT && sent->kind != ERROR_DEVICE))
        return record_damaged(error, "an error report cannot be read");
    *error = *sent;
    return false;
}

bool record_expect(const Record *record, RecordKind kind, size_t size, Error *error)
{
    if (record->kind == RECORD_ERROR && record->size == sizeof(Error))
        return take_error(record->payload, error);
    if (record->kind != kind || record->size != size)
        return record_damaged(error, "a record of kind %d and %zu bytes stands where kind %d and %zu bytes are due",
                              record->kind, record->size, kind, size);
    return true;
}

bool record_read_into(RecordStream *stream, RecordKind kind, void *payload, size_t size, Error *error)
{
    Arena arena = {};
    Record record;
    bool ok = record_read(stream, &arena, size, &record, error) && record_expect(&record, kind, size, error);
    if (ok && size)
        memcpy(payload, record.payload, size);
    arena_free(&arena);
    return ok;
}
