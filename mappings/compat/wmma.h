// CUDA's <mma.h>. A fragment lies in the 32 lanes of its warp as matrix.h describes, which for
// 16 by 16 tiles is how NVIDIA's Ampere has it.
#ifndef HIPIFY_COMPAT_WMMA_H
#define HIPIFY_COMPAT_WMMA_H

#include "matrix.h"

#if defined(HIPIFY_NVIDIA)
#include <mma.h>
#elif defined(HIPIFY_AMD)
#include <hip/hip_fp16.h>
#include <hip/hip_bf16.h>

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}
namespace experimental {
namespace precision {
struct s4;
struct u4;
struct b1;
}  // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

}  // namespace wmma
}  // namespace nvcuda

namespace hipify {
namespace matrix {

// What a type of CUDA's is multiplied as, kept in, and loaded from.
template <class Item, class Storage = Item, class Memory = Storage>
struct element_as {
  using item = Item;
  using storage = Storage;
  using memory = Memory;
};
template <class Element> struct element : element_as<Element> {};
template <> struct element<__half> : element_as<ptx::f16, __half> {};
template <> struct element<__hip_bfloat16> : element_as<ptx::bf16, __hip_bfloat16> {};
template <> struct element<nvcuda::wmma::precision::tf32> : element_as<ptx::tf32, float> {};
template <> struct element<nvcuda::wmma::experimental::precision::s4> : element_as<ptx::s4, int, void> {};
template <> struct element<nvcuda::wmma::experimental::precision::u4> : element_as<ptx::u4, unsigned, void> {};
template <> struct element<nvcuda::wmma::experimental::precision::b1> : element_as<ptx::b1_xor, unsigned, void> {};

template <class Element, int Count, int StorageCount = Count>
struct fragment_items {
  using element_type = Element;
  using storage_element_type = typename element<Element>::storage;
  enum { num_elements = Count, num_storage_elements = StorageCount };
  alignas(8) storage_element_type x[StorageCount];
};

template <class Element, int Lines, int Depth>
struct factor_shape {
  using item = typename element<Element>::item;
  static constexpr int tiles = Lines / 8, steps = Depth / (4 * format<item>::count);
  // CUDA has 16 halves in every such fragment, and repeats them if it needs fewer.
  static constexpr int count = std::is_same<Element, __half>::value ? 16 : Lines * Depth / 32;
  using items = fragment_items<Element, count, count * format<item>::bits / 8 / sizeof(typename element<Element>::storage)>;
};

// The lane's register of a tile, from a matrix whose lines are contiguous in memory or are not.
template <class Item>
HIPIFY_DEVICE word<Item> load_register(const void* start, unsigned stride, bool is_contiguous, int tile, int step) {
  constexpr int bits = format<Item>::bits, count = format<Item>::count;
  const unsigned line = 8 * tile + own_line(), first = (4 * step + own_quarter()) * count;
  const char* const bytes = static_cast<const char*>(start);
  word<Item> held = 0;
  if (is_contiguous) {
    const char* const at = bytes + (size_t(line) * stride + first) * bits / 8;
    __builtin_memcpy(&held, __builtin_assume_aligned(at, sizeof held), sizeof held);
    return held;
  }
  constexpr int item_bytes = (bits + 7) / 8;
#pragma unroll
  for (int nth = 0; nth < count; ++nth) {
    const char* const at = bytes + (size_t(first + nth) * stride + line) * item_bytes;
    word<Item> one = 0;
    __builtin_memcpy(&one, __builtin_assume_aligned(at, item_bytes), item_bytes);
    held |= one << nth * bits;
  }
  return held;
}

// Where in memory a lane's nth sum belongs.
template <int M>
HIPIFY_DEVICE size_t place_of_sum(int nth, unsigned stride, nvcuda::wmma::layout_t layout) {
  const size_t row = nth / 2 % (M / 8) * 8 + own_line(), column = nth / 2 / (M / 8) * 8 + 2 * own_quarter() + nth % 2;
  return layout == nvcuda::wmma::mem_row_major ? row * stride + column : column * stride + row;
}

HIPIFY_DEVICE float widen(__half given) { return __half2float(given); }
template <class Number>
HIPIFY_DEVICE Number widen(Number given) { return given; }

template <class Real>
HIPIFY_DEVICE Real finite(Real total, Real highest) {
  return total != total ? 0 : total > highest ? highest : total < -highest ? -highest : total;
}
HIPIFY_DEVICE void narrow(__half& into, float total, bool saturates) {
  into = __float2half(saturates ? finite(total, 65504.f) : total);
}
HIPIFY_DEVICE void narrow(float& into, float total, bool saturates) { into = saturates ? finite(total, __FLT_MAX__) : total; }
HIPIFY_DEVICE void narrow(double& into, double total, bool saturates) { into = saturates ? finite(total, __DBL_MAX__) : total; }
HIPIFY_DEVICE void narrow(int& into, unsigned total, bool) { into = total; }

template <class Item, int M, int N, int K, class D, class A, class B, class C>
HIPIFY_DEVICE void multiply_fragments(D& d, const A& a, const B& b, const C& c, bool saturates) {
  constexpr int rows = M / 8, columns = N / 8, steps = K / (4 * format<Item>::count);
  word<Item> left[steps][rows], right[columns][steps];
  __builtin_memcpy(left, static_cast<const void*>(a.x), sizeof left);
  __builtin_memcpy(right, static_cast<const void*>(b.x), sizeof right);
  // A whole number can be saturated only before its sum wraps around.
  const bool adds_last = saturates && std::is_integral<sum<Item>>::value;
  sum<Item> totals[columns][rows][2];
#pragma unroll
  for (int nth = 0; nth < C::num_elements; ++nth)
    totals[nth / 2 / rows][nth / 2 % rows][nth % 2] = adds_last ? 0 : matrix::widen(c.x[nth]);
  multiply<Item, Item>(totals, left, right);
#pragma unroll
  for (int nth = 0; nth < C::num_elements; ++nth) {
    sum<Item> total = totals[nth / 2 / rows][nth / 2 % rows][nth % 2];
    if (adds_last) total = add_saturating(total, matrix::widen(c.x[nth]));
    matrix::narrow(d.x[nth], total, saturates);
  }
}

// Items of less than a byte are given in the lowest bits of a number.
template <class Storage>
HIPIFY_DEVICE Storage repeated(Storage given, int, std::false_type) { return given; }
template <class Storage>
HIPIFY_DEVICE Storage repeated(Storage given, int per_storage, std::true_type) {
  const unsigned mask = (1u << 32 / per_storage) - 1;
  return (given & mask) * (~0u / mask);
}

}  // namespace matrix
}  // namespace hipify

namespace nvcuda {
namespace wmma {

template <class Use, int M, int N, int K, class Element, class Layout = void>
class fragment : public hipify::matrix::factor_shape<Element, std::is_same<Use, matrix_a>::value ? M : N, K>::items {};
template <int M, int N, int K, class Element>
class fragment<accumulator, M, N, K, Element, void> : public hipify::matrix::fragment_items<Element, M * N / 32> {};

template <class Element, int Count, int StorageCount>
HIPIFY_DEVICE void fill_fragment(hipify::matrix::fragment_items<Element, Count, StorageCount>& filled,
                                 const typename hipify::matrix::element<Element>::storage& given) {
  const auto value = hipify::matrix::repeated(given, Count / StorageCount, std::integral_constant<bool, Count != StorageCount>());
#pragma unroll
  for (int nth = 0; nth < StorageCount; ++nth) filled.x[nth] = value;
}

template <class Use, int M, int N, int K, class Element, class Layout>
HIPIFY_DEVICE void load_matrix_sync(fragment<Use, M, N, K, Element, Layout>& factor,
                                    const typename hipify::matrix::element<Element>::memory* start, unsigned stride) {
  constexpr bool is_left = std::is_same<Use, matrix_a>::value;
  using shape = hipify::matrix::factor_shape<Element, is_left ? M : N, K>;
  using word = hipify::matrix::word<typename shape::item>;
  constexpr int needed = shape::tiles * shape::steps, count = sizeof factor.x / (sizeof(word));
  word registers[count];
#pragma unroll
  for (int nth = 0; nth < count; ++nth)
    registers[nth] = nth >= needed ? registers[nth - needed]
                                   : hipify::matrix::load_register<typename shape::item>(
                                         start, stride, is_left == std::is_same<Layout, row_major>::value,
                                         is_left ? nth % shape::tiles : nth / shape::steps,
                                         is_left ? nth / shape::tiles : nth % shape::steps);
  __builtin_memcpy(static_cast<void*>(factor.x), registers, sizeof registers);
}

template <int M, int N, int K, class Element>
HIPIFY_DEVICE void load_matrix_sync(fragment<accumulator, M, N, K, Element>& sums,
                                    const typename hipify::matrix::element<Element>::memory* start, unsigned stride,
                                    layout_t layout) {
#pragma unroll
  for (int nth = 0; nth < M * N / 32; ++nth) sums.x[nth] = start[hipify::matrix::place_of_sum<M>(nth, stride, layout)];
}

// Lanes go on to read what others have stored here, with no barrier between.
template <int M, int N, int K, class Element>
HIPIFY_DEVICE void store_matrix_sync(typename hipify::matrix::element<Element>::memory* start,
                                     const fragment<accumulator, M, N, K, Element>& sums, unsigned stride,
                                     layout_t layout) {
#pragma unroll
  for (int nth = 0; nth < M * N / 32; ++nth) start[hipify::matrix::place_of_sum<M>(nth, stride, layout)] = sums.x[nth];
  hipify::syncwarp();
}

template <int M, int N, int K, class Result, class Element, class LayoutA, class LayoutB, class Addend>
HIPIFY_DEVICE void mma_sync(fragment<accumulator, M, N, K, Result>& d, const fragment<matrix_a, M, N, K, Element, LayoutA>& a,
                            const fragment<matrix_b, M, N, K, Element, LayoutB>& b,
                            const fragment<accumulator, M, N, K, Addend>& c, bool saturates = false) {
  hipify::matrix::multiply_fragments<typename hipify::matrix::element<Element>::item, M, N, K>(d, a, b, c, saturates);
}

HIPIFY_DEVICE void bmma_sync(fragment<accumulator, 8, 8, 128, int>& d,
                             const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major>& a,
                             const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major>& b,
                             const fragment<accumulator, 8, 8, 128, int>& c,
                             experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
                             experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  if (operation == experimental::bmmaBitOpAND)
    hipify::matrix::multiply_fragments<hipify::ptx::b1_and, 8, 8, 128>(d, a, b, c, false);
  else
    hipify::matrix::multiply_fragments<hipify::ptx::b1_xor, 8, 8, 128>(d, a, b, c, false);
}

HIPIFY_DEVICE float __float_to_tf32(float given) { return hipify::ptx::tf32_from_float(given); }

}  // namespace wmma
}  // namespace nvcuda
#endif

#endif
