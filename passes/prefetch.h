/* Between two frames the caches go cold, and a walk that misses them waits for each line in turn. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Past the limit, most of an array would not be visited. */
enum { CACHE_LINE_BYTES = 64, PREFETCH_LIMIT_BYTES = 24 << 10 };

/* It may reach past the end of the array. */
static inline void prefetch(const void *memory, size_t size)
{
    for (size_t offset = 0; offset < size && offset < PREFETCH_LIMIT_BYTES; offset += CACHE_LINE_BYTES)
        __builtin_prefetch((const void *)((uintptr_t)memory + offset)); // NOLINT(performance-no-int-to-ptr)
}

#define PREFETCH(array, count) prefetch(array, (count) * sizeof *(array))
