/* Finds an index by a 128-bit hash of what it stands for. At that width, equal hashes mean equal things. */
#pragma once

#include "bench/base/arena.h"

#include <stdint.h>
#include <xxhash.h>

typedef XXH128_hash_t Hash;
typedef struct LookupSlot LookupSlot;

/* With only its arena set, it is empty and ready. */
typedef struct {
    Arena *arena;
    LookupSlot *slots;
    size_t count, capacity;
} Lookup;

Hash hash_bytes(const void *bytes, size_t size);
Hash hash_text(const char *text);

/* Leaves *index alone if the hash is not there. */
bool lookup_find(const Lookup *lookup, Hash hash, uint32_t *index);

/* False, and changes nothing, if the hash is there already. */
bool lookup_add(Lookup *lookup, Hash hash, uint32_t index);
