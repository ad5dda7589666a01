#include "bench/measure/spare_core.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

static const char THREADS_VARIABLE[] = "LP_NUM_THREADS";

void spare_a_core(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0 || CPU_COUNT(&cores) < 2)
        return;
    /* The variable counts rasteriser threads. One more thread does the vertices, and with none it does everything. */
    char count[16];
    snprintf(count, sizeof count, "%d", CPU_COUNT(&cores) - 2);
    setenv(THREADS_VARIABLE, count, 0);
}

const char *lavapipe_threads(void)
{
    return getenv(THREADS_VARIABLE);
}
