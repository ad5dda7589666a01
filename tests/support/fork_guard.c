/* Criterion's runner forks each test while a second thread passes messages, and allocates before it execs. gcc 12's
 * ASan does not hold its allocator's locks over a fork, so the child could wait for ever on one. In the runner, this
 * makes allocating and forking take turns. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
void *__interceptor_malloc(size_t size);
void *__interceptor_realloc(void *memory, size_t size);
void __interceptor_free(void *memory);

static bool is_runner;
static atomic_flag taken = ATOMIC_FLAG_INIT;

/* These are called while ASan starts, before it can check anything. The frame pointer lets leaks.supp see their
 * callers. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined"), optimize("no-omit-frame-pointer")))

UNCHECKED static void take_turn(void)
{
    while (is_runner && atomic_flag_test_and_set(&taken))
        sched_yield();
}

UNCHECKED static void end_turn(void)
{
    if (is_runner)
        atomic_flag_clear(&taken);
}

__attribute__((constructor)) static void guard_forks(void)
{
    is_runner = !getenv("BXFI_MAP");
    pthread_atfork(take_turn, end_turn, end_turn);
}

UNCHECKED void *malloc(size_t size)
{
    take_turn();
    void *memory = __interceptor_malloc(size);
    end_turn();
    return memory;
}

UNCHECKED void *realloc(void *memory, size_t size)
{
    take_turn();
    memory = __interceptor_realloc(memory, size);
    end_turn();
    return memory;
}

UNCHECKED void free(void *memory)
{
    take_turn();
    __interceptor_free(memory);
    end_turn();
}
#endif
