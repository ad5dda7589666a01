#include "bench/scene/lookup.h"

#include <string.h>

struct LookupSlot {
    Hash hash;
    uint32_t index;
    bool used;
};

Hash hash_bytes(const void *bytes, size_t size)
{
    return XXH3_128bits(bytes, size);
}

Hash hash_text(const char *text)
{
    return hash_bytes(text, strlen(text));
}

static LookupSlot *slot_for(const Lookup *lookup, Hash hash)
{
    for (uint64_t probe = hash.low64;; probe++) {
        LookupSlot *slot = &lookup->slots[probe & (lookup->capacity - 1)];
        if (!slot->used || XXH128_isEqual(slot->hash, hash))
            return slot;
    }
}

bool lookup_find(const Lookup *lookup, Hash hash, uint32_t *index)
{
    const LookupSlot *slot = lookup->count ? slot_for(lookup, hash) : nullptr;
    if (!slot || !slot->used)
        return false;
    *index = slot->index;
    return true;
}

static void grow(Lookup *lookup)
{
    Lookup old = *lookup;
    lookup->capacity = old.capacity ? 4 * old.capacity : 16;
    lookup->slots = ARENA_NEW(lookup->arena, LookupSlot, lookup->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].used)
            *slot_for(lookup, old.slots[i].hash) = old.slots[i];
    }
}

bool lookup_add(Lookup *lookup, Hash hash, uint32_t index)
{
    if (2 * lookup->count >= lookup->capacity)
        grow(lookup);
    LookupSlot *slot = slot_for(lookup, hash);
    if (slot->used)
        return false;
    *slot = (LookupSlot){hash, index, true};
    lookup->count++;
    return true;
}
