/* Memory with one owner and one lifetime. Running out of memory ends the process, with a message. */
#pragma once

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

/* Zero-initialised, it is empty and ready. Not for two threads at once. */
typedef struct {
    ArenaBlock *newest;
} Arena;

/* Zeroed, aligned to 16 bytes, never nullptr. */
[[gnu::returns_nonnull]] void *arena_allocate(Arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_allocate(arena, count, sizeof(Type)))

/* Resizes what arena_allocate or this returned, or nullptr. What it adds is not zeroed. */
[[gnu::returns_nonnull]] void *arena_resize(Arena *arena, void *memory, size_t count, size_t size);

/* Makes room for `extra` more items after the first `count` of a growing array, which starts as nullptr. */
[[gnu::returns_nonnull]] void *arena_reserve(Arena *arena, void *memory, size_t count, size_t extra, size_t size);
#define ARENA_APPEND(arena, array, count, ...) \
    ((array) = arena_reserve(arena, array, count, 1, sizeof *(array)), (array)[(count)++] = (__VA_ARGS__))

[[gnu::format(printf, 2, 3), gnu::returns_nonnull]] char *arena_format(Arena *arena, const char *format, ...);

/* Frees everything and leaves the arena empty. */
void arena_free(Arena *arena);

/* For when a library's own allocation fails. */
[[noreturn]] void arena_out_of_memory(void);
