#include "bench/base/arena.h"

#include "passes/error.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Each allocation is a heap block of its own, so that the sanitizers see its bounds. */
struct ArenaBlock {
    alignas(16) ArenaBlock *older;
    ArenaBlock *newer;
    size_t size;
};

[[noreturn]] void arena_out_of_memory(void)
{
    fputs("passbench: out of memory; try a smaller scene, trace or --scale\n", stderr);
    _Exit(ERROR_DEVICE);
}

static size_t block_size(size_t count, size_t size)
{
    if (size && count > (SIZE_MAX / 2) / size)
        arena_out_of_memory();
    return sizeof(ArenaBlock) + count * size;
}

static void *link_block(Arena *arena, ArenaBlock *block, size_t size)
{
    block->size = size;
    if (block->older)
        block->older->newer = block;
    if (block->newer)
        block->newer->older = block;
    else
        arena->newest = block;
    return block + 1;
}

void *arena_allocate(Arena *arena, size_t count, size_t size)
{
    ArenaBlock *block = calloc(1, block_size(count, size));
    if (!block)
        arena_out_of_memory();
    block->older = arena->newest;
    return link_block(arena, block, count * size);
}

void *arena_resize(Arena *arena, void *memory, size_t count, size_t size)
{
    if (!memory)
        return arena_allocate(arena, count, size);
    ArenaBlock *block = realloc((ArenaBlock *)memory - 1, block_size(count, size));
    if (!block)
        arena_out_of_memory();
    return link_block(arena, block, count * size);
}

void *arena_reserve(Arena *arena, void *memory, size_t count, size_t extra, size_t size)
{
    size_t capacity = memory ? ((ArenaBlock *)memory - 1)->size / size : 0;
    if (memory && count + extra <= capacity)
        return memory;
    return arena_resize(arena, memory, count + extra > 2 * capacity ? count + extra : 2 * capacity, size);
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = arena_allocate(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena)
{
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
