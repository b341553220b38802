#include <cstdio>

#include "local.h"

int main() { std::printf("%d %s\n", answer, cudaGetErrorName(cudaSuccess)); }
