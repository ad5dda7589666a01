#include "bench/wire/outbox.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

enum {
    /* Room for tens of thousands of samples, but not for so many pictures that sending them runs into timed frames. */
    BATCH_LIMIT_BYTES = 4 << 20,
    /* Past the limit, so that any record but a picture fits and the frame loop need not allocate. */
    BATCH_SLACK_BYTES = 64 << 10,
    /* Samples leave in batches, so that the link's daemon wakes a few times a second and not for every frame. */
    BATCH_INTERVAL_NS = 50 * 1000 * 1000,
};

typedef struct {
    char *bytes; /* for each record, a Record with no payload and then the payload */
    size_t size;
    bool urgent; /* it holds more than samples */
} Batch;

struct Outbox {
    Arena arena;
    RecordStream stream;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Batch waiting, leaving; /* they swap their memory; `leaving` is the thread's */
    bool closing, failed;
};

/* Called with the lock held. False once the outbox is closing and all is sent. */
static bool take_batch(Outbox *outbox)
{
    while (!outbox->waiting.size && !outbox->closing)
        pthread_cond_wait(&outbox->changed, &outbox->lock);
    if (!outbox->waiting.urgent && !outbox->closing) {
        pthread_mutex_unlock(&outbox->lock);
        nanosleep(&(struct timespec){.tv_nsec = BATCH_INTERVAL_NS}, nullptr);
        pthread_mutex_lock(&outbox->lock);
    }
    Batch batch = outbox->waiting;
    outbox->waiting = (Batch){.bytes = outbox->leaving.bytes};
    outbox->leaving = batch;
    pthread_cond_broadcast(&outbox->changed);
    return batch.size > 0;
}

static bool write_batch(RecordStream *stream, const Batch *batch)
{
    Record record;
    for (size_t at = 0; at < batch->size; at += sizeof record + record.size) {
        memcpy(&record, batch->bytes + at, sizeof record);
        record_write(stream, record.kind, batch->bytes + at + sizeof record, record.size);
    }
    return fflush(stream->file) == 0 && !ferror(stream->file);
}

static void *send_batches(void *context)
{
    Outbox *outbox = context;
    pthread_mutex_lock(&outbox->lock);
    while (take_batch(outbox)) {
        pthread_mutex_unlock(&outbox->lock);
        bool failed = !write_batch(&outbox->stream, &outbox->leaving);
        pthread_mutex_lock(&outbox->lock);
        outbox->failed = failed;
    }
    pthread_mutex_unlock(&outbox->lock);
    return nullptr;
}

static void free_outbox(Outbox *outbox)
{
    pthread_cond_destroy(&outbox->changed);
    pthread_mutex_destroy(&outbox->lock);
    Arena arena = outbox->arena;
    arena_free(&arena);
}

Outbox *outbox_open(FILE *file, Error *error)
{
    Arena arena = {};
    Outbox *outbox = ARENA_NEW(&arena, Outbox, 1);
    outbox->waiting.bytes = ARENA_NEW(&arena, char, BATCH_LIMIT_BYTES + BATCH_SLACK_BYTES);
    outbox->leaving.bytes = ARENA_NEW(&arena, char, BATCH_LIMIT_BYTES + BATCH_SLACK_BYTES);
    outbox->arena = arena;
    outbox->stream.file = file;
    pthread_mutex_init(&outbox->lock, nullptr);
    pthread_cond_init(&outbox->changed, nullptr);
    int failure = pthread_create(&outbox->thread, nullptr, send_batches, outbox);
    if (!failure)
        return outbox;
    free_outbox(outbox);
    error_set(error, ERROR_DEVICE, "cannot start a thread: %s", strerror(failure));
    return nullptr;
}

bool outbox_send(Outbox *outbox, RecordKind kind, const void *payload, size_t size)
{
    pthread_mutex_lock(&outbox->lock);
    Batch *batch = &outbox->waiting;
    while (batch->size > BATCH_LIMIT_BYTES)
        pthread_cond_wait(&outbox->changed, &outbox->lock);

    Record record = {.kind = kind, .size = size};
    batch->bytes = arena_reserve(&outbox->arena, batch->bytes, batch->size, sizeof record + size, 1);
    memcpy(batch->bytes + batch->size, &record, sizeof record);
    if (size)
        memcpy(batch->bytes + batch->size + sizeof record, payload, size);
    batch->size += sizeof record + size;
    batch->urgent = batch->urgent || kind != RECORD_SAMPLE;
    bool ok = !outbox->failed;
    pthread_cond_broadcast(&outbox->changed);
    pthread_mutex_unlock(&outbox->lock);
    return ok;
}

void outbox_close(Outbox *outbox)
{
    pthread_mutex_lock(&outbox->lock);
    outbox->closing = true;
    pthread_cond_broadcast(&outbox->changed);
    pthread_mutex_unlock(&outbox->lock);
    pthread_join(outbox->thread, nullptr);
    free_outbox(outbox);
}
