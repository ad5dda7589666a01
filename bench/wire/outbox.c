#include "bench/wire/outbox.h"

#include <pthread.h>
#include <string.h>
#include <time.h>

enum {
    /* Room for tens of thousands of samples, but not for so many pictures that sending them runs into timed frames. */
    BATCH_LIMIT_BYTES = 4 << 20,
    /* Samples leave in batches, so that the link's daemon wakes a few times a second and not for every frame. */
    BATCH_INTERVAL_NS = 50 * 1000 * 1000,
};

typedef struct {
    Arena arena;
    Record *records;
    size_t count, bytes;
    bool urgent; /* it holds more than samples */
} Batch;

struct Outbox {
    Arena arena;
    RecordStream stream;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Batch waiting;
    bool closing, failed;
};

/* Called with the lock held. Returns an empty batch once the outbox is closing and all is sent. */
static Batch take_batch(Outbox *outbox)
{
    while (!outbox->waiting.count && !outbox->closing)
        pthread_cond_wait(&outbox->changed, &outbox->lock);
    if (!outbox->waiting.urgent && !outbox->closing) {
        pthread_mutex_unlock(&outbox->lock);
        nanosleep(&(struct timespec){.tv_nsec = BATCH_INTERVAL_NS}, NULL);
        pthread_mutex_lock(&outbox->lock);
    }
    Batch batch = outbox->waiting;
    outbox->waiting = (Batch){0};
    pthread_cond_broadcast(&outbox->changed);
    return batch;
}

static void *send_batches(void *context)
{
    Outbox *outbox = context;
    pthread_mutex_lock(&outbox->lock);
    for (Batch batch = take_batch(outbox); batch.count; batch = take_batch(outbox)) {
        pthread_mutex_unlock(&outbox->lock);
        for (size_t i = 0; i < batch.count; i++)
            record_write(&outbox->stream, batch.records[i].kind, batch.records[i].payload, batch.records[i].size);
        bool failed = fflush(outbox->stream.file) != 0 || ferror(outbox->stream.file);
        arena_free(&batch.arena);
        pthread_mutex_lock(&outbox->lock);
        outbox->failed = failed;
    }
    pthread_mutex_unlock(&outbox->lock);
    return NULL;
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
    Arena arena = {0};
    Outbox *outbox = ARENA_NEW(&arena, Outbox, 1);
    outbox->arena = arena;
    outbox->stream.file = file;
    pthread_mutex_init(&outbox->lock, NULL);
    pthread_cond_init(&outbox->changed, NULL);
    int failure = pthread_create(&outbox->thread, NULL, send_batches, outbox);
    if (!failure)
        return outbox;
    free_outbox(outbox);
    error_set(error, ERROR_DEVICE, "cannot start a thread: %s", strerror(failure));
    return NULL;
}

bool outbox_send(Outbox *outbox, RecordKind kind, const void *payload, size_t size)
{
    pthread_mutex_lock(&outbox->lock);
    Batch *batch = &outbox->waiting;
    while (batch->bytes > BATCH_LIMIT_BYTES)
        pthread_cond_wait(&outbox->changed, &outbox->lock);

    void *copy = arena_allocate(&batch->arena, size, 1);
    if (size)
        memcpy(copy, payload, size);
    ARENA_APPEND(&batch->arena, batch->records, batch->count, (Record){kind, copy, size});
    batch->bytes += size;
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
    pthread_join(outbox->thread, NULL);
    free_outbox(outbox);
}
