#include "bench/image/flip_tile.h"

#ifdef __x86_64__
#define LANE_COUNT 8
#define VECTOR_TARGET __attribute__((target("avx2,fma")))
#define TILE_FUNCTION flip_tile_avx2
#include "bench/image/flip_vector.h"
#endif
