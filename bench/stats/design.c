#include "bench/stats/design.h"

/* A rare stratum gets more than its share of poses, so that it has a useful interval of its own. */
static const double LEAST_SHARE = 0.2;

/* Steps of this size round a circle leave no large gap, however few are taken. */
static const double GOLDEN_STEP = 0.6180339887498949;

typedef struct {
    uint32_t *frames;
    size_t frame_count;
    double place; /* of its latest pose, from 0 to 1 through its frames */
    double taken;
} Stratum;

static Stratum *most_owed(Stratum *strata, const double *shares)
{
    Stratum *chosen = strata;
    double least = INFINITY;
    for (int i = 0; i < STRATUM_LIMIT; i++) {
        double served = strata[i].taken / fmax(shares[i], LEAST_SHARE);
        if (strata[i].frame_count && served < least) {
            least = served;
            chosen = &strata[i];
        }
    }
    return chosen;
}

uint32_t *design_poses(Arena *arena, const Sampling *population, size_t count, Random *random)
{
    Stratum strata[STRATUM_LIMIT];
    for (int i = 0; i < STRATUM_LIMIT; i++)
        strata[i] = (Stratum){.frames = ARENA_NEW(arena, uint32_t, population->count), .place = random_unit(random)};
    for (uint32_t frame = 0; frame < population->count; frame++) {
        Stratum *stratum = &strata[population->strata[frame]];
        stratum->frames[stratum->frame_count++] = frame;
    }

    uint32_t *poses = ARENA_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        Stratum *stratum = most_owed(strata, population->shares);
        stratum->place = fmod(stratum->place + GOLDEN_STEP, 1);
        stratum->taken++;
        poses[i] = stratum->frames[(size_t)(stratum->place * (double)stratum->frame_count)];
    }
    return poses;
}

static void shuffle(uint8_t *items, size_t count, Random *random)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t other = random_below(random, (uint32_t)i + 1);
        items[i] = items[other];
        items[other] = (uint8_t)i;
    }
}

/* Williams' Latin square and its mirror image, with the rows and the cases' numbers shuffled for each block. */
uint8_t *design_orders(Arena *arena, size_t case_count, size_t round_count, Random *random)
{
    uint8_t *orders = ARENA_NEW(arena, uint8_t, round_count *case_count);
    size_t block = 2 * case_count;
    uint8_t *cases = ARENA_NEW(arena, uint8_t, case_count);
    uint8_t *rows = ARENA_NEW(arena, uint8_t, block);
    for (size_t round = 0; case_count && round < round_count; round++) {
        if (round % block == 0) {
            shuffle(cases, case_count, random);
            shuffle(rows, block, random);
        }
        size_t row = rows[round % block];
        for (size_t place = 0; place < case_count; place++) {
            size_t column = row < case_count ? place : case_count - 1 - place;
            size_t zigzag = column % 2 ? (column + 1) / 2 : case_count - column / 2;
            orders[round * case_count + place] = cases[(zigzag + row) % case_count];
        }
    }
    return orders;
}
