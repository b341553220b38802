// A GEMM of halves that checks itself. Each warp, or with rocWMMA each wave, makes 32 by 32 results.
#include <cuda_fp16.h>
#ifdef WITH_ROCWMMA
#include <rocwmma/rocwmma.hpp>
namespace wmma = rocwmma;
constexpr int LANES = 64;
#else
#include <mma.h>
namespace wmma = nvcuda::wmma;
constexpr int LANES = 32;
#endif

constexpr int SIDE = 128, DEPTH = 256;

__global__ void gemm(const half* a, const half* b, float* c) {
  const int row = blockIdx.x * 32, column = threadIdx.x / LANES * 32;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left[2];
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right[2];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[4];
  for (auto& sum : sums) wmma::fill_fragment(sum, 0.f);
  for (int k = 0; k < DEPTH; k += 16) {
    for (int nth = 0; nth < 2; ++nth) {
      wmma::load_matrix_sync(left[nth], a + (row + 16 * nth) * DEPTH + k, DEPTH);
      wmma::load_matrix_sync(right[nth], b + (column + 16 * nth) * DEPTH + k, DEPTH);
    }
#pragma unroll
    for (int nth = 0; nth < 4; ++nth) wmma::mma_sync(sums[nth], left[nth / 2], right[nth % 2], sums[nth]);
  }
#pragma unroll
  for (int nth = 0; nth < 4; ++nth)
    wmma::store_matrix_sync(c + (row + nth / 2 * 16) * SIDE + column + nth % 2 * 16, sums[nth], SIDE, wmma::mem_row_major);
}

int main() {
  half* a;
  float* c;
  cudaMallocManaged(&a, 2 * SIDE * DEPTH * sizeof(half));
  cudaMallocManaged(&c, SIDE * SIDE * sizeof(float));
  const half* b = a + SIDE * DEPTH;
  for (int nth = 0; nth < 2 * SIDE * DEPTH; ++nth) a[nth] = __float2half(nth * 37 % 11 - 5);
  gemm<<<SIDE / 32, SIDE / 32 * LANES>>>(a, b, c);
  int wrong = cudaDeviceSynchronize() != cudaSuccess;
  for (int cell = 0; cell < SIDE * SIDE; ++cell) {
    float want = 0;
    for (int k = 0; k < DEPTH; ++k) want += __half2float(a[cell / SIDE * DEPTH + k]) * __half2float(b[cell % SIDE * DEPTH + k]);
    wrong += c[cell] != want;
  }
  return wrong != 0;
}
