#include "bench/measure/software_driver.h"

#include <limits.h>
#include <malloc.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

static const char THREADS_VARIABLE[] = "LP_NUM_THREADS";

/* lavapipe starts a thread for every core, and a frame lasts as long as its slowest thread. So any other program that
 * runs, however briefly, lands in the times. With one core left to spare they are several times steadier. */
static void spare_a_core(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0 || CPU_COUNT(&cores) < 2)
        return;
    /* The variable counts rasteriser threads. One more thread does the vertices, and with none it does everything. */
    char count[16];
    snprintf(count, sizeof count, "%d", CPU_COUNT(&cores) - 2);
    setenv(THREADS_VARIABLE, count, 0);
}

/* lavapipe frees its triangles after each pass. If malloc gave that memory back, the frame's largest pass would fault
 * it in again, which charges work inside that pass more than the same work in a pass of its own. */
static void keep_freed_memory(void)
{
    enum { THREAD_HEAP_BYTES = 64 << 20 };
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    mallopt(M_TOP_PAD, THREAD_HEAP_BYTES);
    mallopt(M_MMAP_THRESHOLD, THREAD_HEAP_BYTES / 2);
}

void software_driver_prepare(void)
{
    spare_a_core();
    keep_freed_memory();
}

const char *lavapipe_threads(void)
{
    return getenv(THREADS_VARIABLE);
}
