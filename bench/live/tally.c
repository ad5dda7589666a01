#include "bench/live/tally.h"

/* Each bucket is a hundredth wider than the last, from a microsecond to over a minute. */
enum { BUCKET_COUNT = 1850 };
static const double LEAST_MS = 1e-3;
static const double GROWTH = 1.01;

typedef struct {
    uint32_t counts[BUCKET_COUNT];
    uint64_t total;
} Histogram;

struct TallyCell {
    uint64_t frames, missed;
    Histogram gpu, cpu;
};

static void histogram_add(Histogram *histogram, double ms)
{
    if (ms <= 0) /* a device with no timestamps */
        return;
    double bucket = round(log(fmax(ms, LEAST_MS) / LEAST_MS) / log(GROWTH));
    histogram->counts[(size_t)fmin(bucket, BUCKET_COUNT - 1)]++;
    histogram->total++;
}

static double histogram_percentile(const Histogram *histogram, uint64_t percent)
{
    uint64_t below = 0;
    for (int bucket = 0; histogram->total && bucket < BUCKET_COUNT; bucket++) {
        below += histogram->counts[bucket];
        if (100 * below >= percent * histogram->total)
            return LEAST_MS * pow(GROWTH, bucket);
    }
    return NAN;
}

static Spread spread_of(const Histogram *histogram)
{
    return (Spread){histogram_percentile(histogram, 50), histogram_percentile(histogram, 99)};
}

Tally tally_start(Arena *arena)
{
    uint32_t count = technique_count(FEATURE_TELESCOPE) * technique_count(FEATURE_VIEWMODEL) * TELESCOPE_USE_COUNT;
    return (Tally){.cells = ARENA_NEW(arena, TallyCell, count), .cell_count = count};
}

uint32_t tally_cell(Techniques techniques, TelescopeUse use)
{
    uint32_t pair =
        techniques.of[FEATURE_TELESCOPE] * technique_count(FEATURE_VIEWMODEL) + techniques.of[FEATURE_VIEWMODEL];
    return pair * TELESCOPE_USE_COUNT + use;
}

void tally_add_frame(Tally *tally, uint32_t cell)
{
    tally->cells[cell].frames++;
    tally->frames++;
}

void tally_add_missed(Tally *tally, uint32_t cell, uint64_t missed)
{
    tally->cells[cell].missed += missed;
    tally->missed += missed;
}

void tally_add_times(Tally *tally, uint32_t cell, double gpu_ms, double cpu_ms)
{
    histogram_add(&tally->cells[cell].gpu, gpu_ms);
    histogram_add(&tally->cells[cell].cpu, cpu_ms);
}

TallyRow *tally_rows(const Tally *tally, Arena *arena, size_t *count)
{
    TallyRow *rows = ARENA_NEW(arena, TallyRow, tally->cell_count);
    uint32_t viewmodels = technique_count(FEATURE_VIEWMODEL);
    *count = 0;
    for (uint32_t i = 0; i < tally->cell_count; i++) {
        const TallyCell *cell = &tally->cells[i];
        uint32_t pair = i / TELESCOPE_USE_COUNT;
        Techniques techniques = {
            {[FEATURE_TELESCOPE] = (uint8_t)(pair / viewmodels), [FEATURE_VIEWMODEL] = (uint8_t)(pair % viewmodels)}};
        if (cell->frames)
            rows[(*count)++] = (TallyRow){techniques,   i % TELESCOPE_USE_COUNT, cell->frames,
                                          cell->missed, spread_of(&cell->gpu),   spread_of(&cell->cpu)};
    }
    return rows;
}
