__device__ int scaled(int value) { return value * SCALE + OFFSET; }
