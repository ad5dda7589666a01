/* write_noise PATH WIDTH HEIGHT SEED */
#include "tests/image/noise.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    Arena arena = {};
    Error error;
    bool ok = argc == 5 && image_write(argv[1],
                                       noise_image(&arena, (uint32_t)atoi(argv[2]), (uint32_t)atoi(argv[3]),
                                                   (uint64_t)atoi(argv[4])),
                                       &error);
    arena_free(&arena);
    return !ok;
}
