// Every kernel loads three operands and stores a result, so two differ only in their operation.
#pragma once

#include <cstring>

template <class Value, class Operation>
__global__ void apply(Value* cells, Operation operation) {
  const volatile Value* own = cells + 3 * threadIdx.x;
  const Value a = own[0], b = own[1], c = own[2];
  cells[3 * threadIdx.x] = operation(a, b, c);
}

template <class Value, class Operation>
int launch(Operation operation) {
  Value* cells;
  if (cudaMalloc(&cells, 3 * 64 * sizeof(Value)) != cudaSuccess) return 1;
  apply<<<1, 64>>>(cells, operation);
  return cudaDeviceSynchronize() != cudaSuccess;
}

#define OPERATION(name, Value, ...)          \
  if (std::strcmp(arguments[1], #name) == 0) \
  return launch<Value>([] __device__(Value a, Value b, Value c) { return __VA_ARGS__; })
