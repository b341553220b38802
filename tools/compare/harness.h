// Runs the probes of one generated file. Requests come on standard input: a probe's number, whether
// to run it on the device, a count, and that many rows of operands. Each gets a row of results.
#pragma once

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp8.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <type_traits>
#include <vector>

struct alignas(32) Slot { unsigned char bytes[32]; };
struct Row { Slot operands[4]; };
using Runner = void (*)(const Row*, Slot*, unsigned);

// Values go in and out as bits, so that no conversion under test takes part.
template <class Value>
__host__ __device__ Value operand(const Row& row, int place) {
  Value value;
  memcpy(static_cast<void*>(&value), row.operands + place, sizeof value);
  return value;
}
template <class Value>
__host__ __device__ void give(Slot& slot, const Value& value) {
  memcpy(&slot, static_cast<const void*>(&value), sizeof value);
}

static std::map<unsigned, Runner> on_host, on_device;

#define ON_HOST(number, ...)                                                             \
  static void host_##number(const Row* rows, Slot* results, unsigned count) {            \
    for (unsigned at = 0; at < count; ++at) {                                            \
      const Row& row = rows[at];                                                         \
      give(results[at], __VA_ARGS__);                                                    \
    }                                                                                    \
  }                                                                                      \
  static const Runner host_entry_##number = on_host[number] = host_##number;
#define ON_DEVICE(number, ...)                                                           \
  __global__ void device_##number(const Row* rows, Slot* results, unsigned count) {      \
    const unsigned at = blockIdx.x * blockDim.x + threadIdx.x;                           \
    const Row& row = rows[at];                                                           \
    if (at < count) give(results[at], __VA_ARGS__);                                      \
  }                                                                                      \
  static const Runner device_entry_##number = on_device[number] = device_##number;

[[noreturn]] static void stop() {
  fputs(cudaGetErrorString(cudaGetLastError()), stderr);
  exit(1);
}

static void launch(Runner kernel, const std::vector<Row>& rows, std::vector<Slot>& results) {
  Row* given;
  Slot* found;
  const unsigned count = rows.size();
  if (cudaMalloc(&given, count * sizeof(Row)) || cudaMalloc(&found, count * sizeof(Slot)) ||
      cudaMemset(found, 0, count * sizeof(Slot)) ||
      cudaMemcpy(given, rows.data(), count * sizeof(Row), cudaMemcpyHostToDevice))
    stop();
  kernel<<<(count + 63) / 64, 64>>>(given, found, count);
  if (cudaPeekAtLastError() ||
      cudaMemcpy(results.data(), found, count * sizeof(Slot), cudaMemcpyDeviceToHost) ||
      cudaFree(given) || cudaFree(found))
    stop();
}

int main() {
  struct { unsigned number, is_for_device, count; } request;
  while (fread(&request, sizeof request, 1, stdin) == 1) {
    std::vector<Row> rows(request.count);
    std::vector<Slot> results(request.count);
    if (fread(rows.data(), sizeof(Row), request.count, stdin) != request.count) return 1;
    if (request.is_for_device) launch(on_device.at(request.number), rows, results);
    else on_host.at(request.number)(rows.data(), results.data(), request.count);
    fwrite(results.data(), sizeof(Slot), request.count, stdout);
    fflush(stdout);
  }
}
