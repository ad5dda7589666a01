/* Prints FLIP's scores for seeded pictures, to compare between processors. */
#include "bench/image/flip.h"
#include "tests/image/noise.h"

int main(void)
{
    static const double densities[] = {3, 20, FLIP_MONITOR_PPD};
    Arena arena = {};
    for (size_t i = 0; i < sizeof densities / sizeof *densities; i++) {
        FlipScore score =
            flip_score(noise_image(&arena, 150, 140, 1), noise_image(&arena, 150, 140, 2), (Viewing){densities[i], 2});
        printf("%.7f\n%.7f\n", score.mean, score.max);
    }
    arena_free(&arena);
    return 0;
}
