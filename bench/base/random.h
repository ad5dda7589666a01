/* Seeded random numbers (SplitMix64), the same on every machine. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; /* start it at the seed */
} Random;

static inline uint64_t random_bits(Random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

/* In [0, 1). */
static inline double random_unit(Random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

static inline float random_between(Random *random, float low, float high)
{
    return low + (high - low) * (float)random_unit(random);
}

static inline uint32_t random_below(Random *random, uint32_t limit)
{
    return (uint32_t)(random_unit(random) * limit);
}
