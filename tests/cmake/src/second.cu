#include "lanes.cuh"
#include "local.h"

__global__ void second(int* values) { *values = FACTOR * from_first_lane(answer); }
