#include "lanes.cuh"

__global__ void first(int* values) { values[threadIdx.x] = from_first_lane(values[threadIdx.x]); }
