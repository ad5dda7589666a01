#include "bench/trace/scale.h"

static const float LONGEST_ARM_M = 3, SHORTEST_ARM_M = 0.03f;

/* From a seated head in centimetres to a standing one in millimetres, and the least that either bobs. */
static const float LOWEST_HEAD = 50, HIGHEST_HEAD = 2500, LEAST_BOB = 0.5f;

/* Counts, since real recordings have stray rows that would spoil a mean or an extreme. */
typedef struct {
    size_t arms, long_arms, short_arms;
    size_t heads, high_heads;
    float lowest, highest;
} Tally;

static void count_row(Tally *tally, const Input *row)
{
    for (int side = 0; side < HAND_COUNT; side++) {
        vec3s hand = row->hands[side].grip.position;
        float arm_m = glms_vec3_distance(hand, row->head.position);
        /* Some tools log an absent controller at the origin, or at the head. */
        if (!row->hands[side].tracked || glms_vec3_eq(hand, 0) || arm_m == 0)
            continue;
        tally->arms++;
        tally->long_arms += arm_m > LONGEST_ARM_M;
        tally->short_arms += arm_m < SHORTEST_ARM_M;
    }
    tally->heads++;
    float height = row->head.position.y;
    if (height > LOWEST_HEAD && height < HIGHEST_HEAD) {
        tally->high_heads++;
        tally->lowest = fminf(tally->lowest, height);
        tally->highest = fmaxf(tally->highest, height);
    }
}

static bool refuse(const char *doubt, Error *error)
{
    return error_set(error, ERROR_INPUT, ": %s, so its unit of length is in doubt; pass --length-unit m, cm or mm",
                     doubt);
}

bool trace_check_scale(const Trace *trace, Error *error)
{
    Tally tally = {.lowest = INFINITY};
    for (const Input *row = trace->rows; row < trace->rows + trace->row_count; row++)
        if (row->head_tracked)
            count_row(&tally, row);
    if (2 * tally.long_arms > tally.arms)
        return refuse("its hands are mostly metres from its head", error);
    if (2 * tally.short_arms > tally.arms)
        return refuse("its hands are mostly inside its head", error);
    bool is_high = 2 * tally.high_heads > tally.heads && tally.highest - tally.lowest > LEAST_BOB;
    return tally.arms > 0 || !is_high || refuse("its head is mostly far above the floor", error);
}
