#define LANE_COUNT 4
#define VECTOR_TARGET
#define TILE_FUNCTION flip_tile_baseline
#include "bench/image/flip_vector.h"
