#include "bench/trace/scale.h"

static const float LONGEST_ARM_M = 3, SHORTEST_ARM_M = 0.03f;

/* A standing or seated head, and the least that it bobs. */
static const float LOWEST_HEAD_CM = 50, HIGHEST_HEAD_CM = 250, LEAST_BOB_CM = 0.5f;

/* Counts, since real recordings have stray rows that would spoil a mean or an extreme. */
typedef struct {
    size_t arms, long_arms, short_arms;
    size_t heads, heads_in_cm;
    float lowest_cm, highest_cm;
} Tally;

static void count_row(Tally *tally, const Input *row)
{
    for (int side = 0; side < HAND_COUNT; side++) {
        float arm_m = glms_vec3_distance(row->hands[side].grip.position, row->head.position);
        if (!row->hands[side].tracked || arm_m == 0)
            continue;
        tally->arms++;
        tally->long_arms += arm_m > LONGEST_ARM_M;
        tally->short_arms += arm_m < SHORTEST_ARM_M;
    }
    tally->heads++;
    float height = row->head.position.y;
    if (height > LOWEST_HEAD_CM && height < HIGHEST_HEAD_CM) {
        tally->heads_in_cm++;
        tally->lowest_cm = fminf(tally->lowest_cm, height);
        tally->highest_cm = fmaxf(tally->highest_cm, height);
    }
}

static bool refuse(const char *doubt, Error *error)
{
    return error_set(error, ERROR_INPUT, ": %s, so its unit of length is in doubt; pass --length-unit m, cm or mm",
                     doubt);
}

bool trace_check_scale(const Trace *trace, Error *error)
{
    Tally tally = {.lowest_cm = INFINITY};
    for (const Input *row = trace->rows; row < trace->rows + trace->row_count; row++)
        if (row->head_tracked)
            count_row(&tally, row);
    if (2 * tally.long_arms > tally.arms)
        return refuse("its hands are mostly metres from its head", error);
    if (2 * tally.short_arms > tally.arms)
        return refuse("its hands are mostly inside its head", error);
    bool stands_in_cm = 2 * tally.heads_in_cm > tally.heads && tally.highest_cm - tally.lowest_cm > LEAST_BOB_CM;
    return tally.arms > 0 || !stands_in_cm || refuse("its head is mostly tens of metres up", error);
}
