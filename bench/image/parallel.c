#include "bench/image/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct {
    size_t count;
    ParallelWork *work;
    void *context;
    atomic_size_t next_index, next_worker;
} Pool;

static void *drain(void *argument)
{
    Pool *pool = argument;
    size_t worker = pool->next_worker++;
    for (size_t index = pool->next_index++; index < pool->count; index = pool->next_index++)
        pool->work(pool->context, index, worker);
    return nullptr;
}

void parallel_for(size_t count, ParallelWork *work, void *context)
{
    cpu_set_t cores;
    size_t wanted = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
    wanted = wanted < count ? wanted : count;
    wanted = wanted < PARALLEL_WORKER_LIMIT ? wanted : PARALLEL_WORKER_LIMIT;

    /* This thread works too, so the work gets done even if no other can be started. */
    Pool pool = {.count = count, .work = work, .context = context};
    pthread_t threads[PARALLEL_WORKER_LIMIT];
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&threads[started], nullptr, drain, &pool) == 0)
        started++;
    drain(&pool);
    while (started)
        pthread_join(threads[--started], nullptr);
}
