// Every shape and type of nvcuda::wmma, in each layout.
#include <mma.h>
#include <type_traits>
#include "check.h"
using namespace nvcuda;
namespace narrow = wmma::experimental::precision;

constexpr int STRIDE = 128, AREA = 32 * STRIDE;

template <class Layout>
int at(int row, int column) { return std::is_same<Layout, wmma::row_major>::value ? row * STRIDE + column : column * STRIDE + row; }

template <int M, int N, int K, class Item, class LayoutA, class LayoutB, class Stored, class Sum>
__global__ void multiply(const Stored* a, const Stored* b, Sum* c, unsigned working, int area) {
  const int warp = threadIdx.x / 32;
  if (!(working >> warp & 1)) return;
  wmma::fragment<wmma::matrix_a, M, N, K, Item, LayoutA> left;
  wmma::fragment<wmma::matrix_b, M, N, K, Item, LayoutB> right;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> sums, ones;
  const auto layout = std::is_same<LayoutA, wmma::row_major>::value ? wmma::mem_row_major : wmma::mem_col_major;
  wmma::load_matrix_sync(left, a + warp * area, STRIDE);
  wmma::load_matrix_sync(right, b + warp * area, STRIDE);
  wmma::load_matrix_sync(sums, c + warp * AREA, STRIDE, layout);
  if constexpr (std::is_same<Item, narrow::b1>::value) wmma::bmma_sync(sums, left, right, sums);
  else wmma::mma_sync(sums, left, right, sums);
  wmma::fill_fragment(ones, Sum(1));
  for (int nth = 0; nth < sums.num_elements; ++nth) sums.x[nth] += ones.x[nth];
  wmma::store_matrix_sync(c + warp * AREA, sums, STRIDE, layout);
}

template <int M, int N, int K, class Item, class Sum, class LayoutA, class LayoutB, class Stored, int Bits>
void check_layout(const char* name) {
  constexpr int per_stored = Bits ? 32 / Bits : 1;
  static int a[WARPS * AREA], b[WARPS * AREA], c[WARPS * AREA];
  Stored *left = shared_zeros<Stored>(WARPS * AREA), *right = shared_zeros<Stored>(WARPS * AREA);
  Sum* sums = shared_zeros<Sum>(WARPS * AREA);
  const bool has_sign = !std::is_unsigned<Stored>::value;
  for (int nth = 0; nth < WARPS * AREA; ++nth)
    for (auto [plain, stored] : {std::pair{a, left}, std::pair{b, right}}) {
      plain[nth] = Bits == 1 ? random_bits() % 2 : int(random_bits() % 8) - 4 * has_sign;
      if constexpr (Bits != 0) stored[nth / per_stored] |= unsigned(plain[nth] & ((1 << Bits) - 1)) << nth % per_stored * Bits;
      else stored[nth] = Stored(float(plain[nth]));
    }
  for (unsigned working : WORKING) {
    for (int nth = 0; nth < WARPS * AREA; ++nth) sums[nth] = Sum(float(c[nth] = random_bits() % 9));
    multiply<M, N, K, Item, LayoutA, LayoutB><<<1, 32 * WARPS>>>(left, right, sums, working, AREA / per_stored);
    cudaDeviceSynchronize();
    for (int warp = 0; warp < WARPS; ++warp)
      for (int cell = 0; cell < M * N * int(working >> warp & 1); ++cell) {
        int& want = ++c[warp * AREA + at<LayoutA>(cell / N, cell % N)];
        for (int k = 0; k < K; ++k) {
          const int x = a[warp * AREA + at<LayoutA>(cell / N, k)], y = b[warp * AREA + at<LayoutB>(k, cell % N)];
          want += Bits == 1 ? x != y : x * y;
        }
      }
    for (int nth = 0; nth < WARPS * AREA; ++nth) expect(float(sums[nth]) == c[nth], name, nth);
  }
}

template <int M, int N, int K, class Item, class Sum, class Stored = Item, int Bits = 0>
void check(const char* name) {
  check_layout<M, N, K, Item, Sum, wmma::row_major, wmma::col_major, Stored, Bits>(name);
  if constexpr (Bits == 0) check_layout<M, N, K, Item, Sum, wmma::col_major, wmma::row_major, Stored, Bits>(name);
}

template <class Item, class Sum>
void check_shapes(const char* name) {
  check<16, 16, 16, Item, Sum>(name), check<32, 8, 16, Item, Sum>(name), check<8, 32, 16, Item, Sum>(name);
}

static_assert(wmma::fragment<wmma::matrix_b, 32, 8, 16, half, wmma::row_major>::num_elements == 16);
static_assert(wmma::fragment<wmma::matrix_b, 32, 8, 16, __nv_bfloat16, wmma::row_major>::num_elements == 4);
static_assert(wmma::fragment<wmma::matrix_a, 16, 16, 8, wmma::precision::tf32, wmma::row_major>::num_elements == 4);
static_assert(wmma::fragment<wmma::matrix_a, 8, 8, 32, narrow::u4, wmma::row_major>::num_storage_elements == 1);

// A subnormal half counts, and tf32 passes over a float's last 13 bits.
__global__ void edges(float* found) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> tiny;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> large;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(tiny, __ushort_as_half(1)), wmma::fill_fragment(large, __float2half(1024)), wmma::fill_fragment(sums, 0);
  wmma::mma_sync(sums, tiny, large, sums);
  wmma::fragment<wmma::matrix_a, 16, 16, 8, wmma::precision::tf32, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 8, wmma::precision::tf32, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 8, float> cut;
  wmma::fill_fragment(left, 1 + 0x1.8p-11f), wmma::fill_fragment(right, 1), wmma::fill_fragment(cut, 0);
  wmma::mma_sync(cut, left, right, cut);
  found[0] = sums.x[3], found[1] = cut.x[5], found[2] = wmma::__float_to_tf32(1 + 0x1p-11f);
}

int main() {
  check_shapes<half, half>("half to half");
  check_shapes<half, float>("half to float");
  check_shapes<__nv_bfloat16, float>("bfloat16");
  check_shapes<signed char, int>("signed char");
  check_shapes<unsigned char, int>("unsigned char");
  check<16, 16, 8, wmma::precision::tf32, float, float>("tf32");
  check<8, 8, 4, double, double>("double");
  check<8, 8, 32, narrow::s4, int, int, 4>("s4");
  check<8, 8, 32, narrow::u4, int, unsigned, 4>("u4");
  check<8, 8, 128, narrow::b1, int, unsigned, 1>("b1");
  float* found = shared_zeros<float>(3);
  edges<<<1, 64>>>(found);
  cudaDeviceSynchronize();
  expect(found[0] == 0x1p-10f, "subnormal halves"), expect(found[1] == 8, "cut tf32"), expect(found[2] == 1 + 0x1p-10f, "rounded tf32");
  return verdict();
}
