// The types and functions of `cuda::std`, named as a program does after a using-directive.
#include <cuda_bf16.h>
#include <cuda_fp4.h>
#include <cuda_fp8.h>
#include <cuda/atomic>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#include "check.h"

// At file scope, the directive would break the host code that nvcc appends.
namespace program {
using namespace cuda::std;

#define HOLDS(...) (void)((__VA_ARGS__) || (*wrong_line = __LINE__))

static_assert(is_trivially_copyable_v<pair<int, float>> && is_trivially_copyable_v<complex<float>>);
static_assert(is_trivially_copyable_v<tuple<int, float>> && sizeof(tuple<char, int, char>) == 12);
static_assert(is_same_v<atomic_uint8_t, atomic<uint8_t>> && is_same_v<atomic_uintptr_t, atomic<uintptr_t>>);
static_assert(cmp_less(-1, 1u) && !cmp_equal(-1, ~0u) && cmp_greater(-1, -2L) && !in_range<uint8_t>(256));
static_assert(popcount(7u) == 3 && countl_zero(uint8_t(1)) == 7 && countr_zero(0u) == 32 && countl_one(uint16_t(0xc000)) == 2);
static_assert(bit_ceil(5u) == 8 && bit_floor(5ull) == 4 && bit_width(0u) == 0 && has_single_bit(4u) && byteswap(uint16_t(0x102)) == 0x201);
static_assert(rotl(uint8_t(0x81), 1) == 3 && rotr(1u, 1) == 1u << 31 && rotl(5u, 0) == 5 && sizeof(span<int, 2>) == sizeof(int*));

template <class Real, class Limits = numeric_limits<Real>>
__device__ bool has_limits(float most, float least, float tiny, float epsilon, int digits10, int max_digits10) {
  constexpr Real largest = Limits::max();
  return float(largest) == most && float(Limits::lowest()) == -most && float(Limits::min()) == least &&
         float(Limits::denorm_min()) == tiny && float(Limits::epsilon()) == epsilon && float(Limits::round_error()) == .5f &&
         Limits::digits10 == digits10 && Limits::max_digits10 == max_digits10 &&
         cuda::std::isnan(float(Limits::quiet_NaN())) == Limits::has_quiet_NaN &&
         cuda::std::isinf(float(Limits::infinity())) == Limits::has_infinity &&
         cuda::std::isnan(float(Limits::signaling_NaN())) == Limits::has_signaling_NaN;
}

__global__ void narrow(int* wrong_line, float two) {
  HOLDS(has_limits<__half>(65504, 0x1p-14f, 0x1p-24f, 0x1p-10f, 3, 5));
  HOLDS(has_limits<__nv_bfloat16>(0x1.fep127f, 0x1p-126f, 0x1p-133f, 0x1p-7f, 2, 4));
  HOLDS(has_limits<__nv_fp8_e4m3>(448, 0x1p-6f, 0x1p-9f, .125f, 0, 3));
  HOLDS(has_limits<__nv_fp8_e5m2>(57344, 0x1p-14f, 0x1p-16f, .25f, 0, 2));
  HOLDS(has_limits<__nv_fp4_e2m1>(6, 1, .5f, .5f, 0, 2));
  HOLDS(float(numeric_limits<__nv_fp8_e8m0>::max()) == 0x1p127f && float(numeric_limits<__nv_fp8_e8m0>::epsilon()) == 1);
  HOLDS(cuda::std::isnan(numeric_limits<__half>::quiet_NaN()) && cuda::std::isinf(numeric_limits<__nv_bfloat16>::infinity()));
  HOLDS(float(cuda::std::sqrt(__half(two * two))) == 2 && cuda::std::lerp(two, 4.f, .25f) == 2.5f);
}

// Only the library's own type can be deduced here.
template <class Real>
__device__ bool is_near(complex<Real> z, float x, float y) { return fabsf(float(z.real()) - x) + fabsf(float(z.imag()) - y) < 2e-4f; }

__global__ void complexes(int* wrong_line, float two) {
  const complex<float> z(1, two);
  complex<float> w;
  HOLDS(w == 0.f && is_near(conj(z), 1, -2) && is_near(proj(z), 1, 2) && is_near(+z, 1, 2) && norm(z) == 5);
  HOLDS(is_near((w += z) *= z, -3, 4) && is_near(5.f / z, 1, -2) && is_near(1.f - z, 0, -2) && is_near(w / z, 1, 2));
  HOLDS(is_near(exp(z), -1.13120f, 2.47173f) && is_near(log(z), .80472f, 1.10715f) && is_near(log10(z), .34949f, .48083f));
  HOLDS(is_near(sqrt(w), 1, 2) && is_near(sqrt(complex<float>(-2 * two, -0.f)), 0, -2) && is_near(polar(two, 1.f), 1.08060f, 1.68294f));
  HOLDS(is_near(pow(z, two), -3, 4) && is_near(pow(z, 2), -3, 4) && is_near(pow(two, z), .36691f, 1.96606f) && is_near(pow(z, z), -.22252f, .10071f));
  HOLDS(is_near(sin(z), 3.16578f, 1.95960f) && is_near(cos(z), 2.03272f, -3.05190f) && is_near(tan(z), .03381f, 1.01479f));
  HOLDS(is_near(sinh(z), -.48906f, 1.40312f) && is_near(cosh(z), -.64215f, 1.06861f) && is_near(tanh(z), 1.16674f, -.24346f));
  HOLDS(is_near(asin(z), .42708f, 1.52857f) && is_near(acos(z), 1.14372f, -1.52857f) && is_near(atan(z), 1.33897f, .40236f));
  HOLDS(is_near(asinh(z), 1.46935f, 1.06344f) && is_near(acosh(z), 1.52857f, 1.14372f) && is_near(atanh(z), .17329f, 1.17810f));
  HOLDS(is_near(tanh(z * 100.f), 1, 0) && is_near(conj(two), 2, 0) && is_near(complex<__half>(z) * complex<__half>(z), -3, 4));
}

enum class Colour : short { red = 3 };
struct Box {
  int held;
  __device__ int plus(int more) const { return held + more; }
};

__global__ void utilities(int* wrong_line) {
  __shared__ complex<float> numbers[4];
  __shared__ pair<int, complex<float>> pairs[2][2];
  __shared__ tuple<int, pair<char, float>> one;
  pair<int, float> zeros;
  tuple<int, float> more_zeros;
  numbers[1] = {1, 2}, pairs[1][1] = make_pair(3, numbers[1]), one = {4, {'a', 5.f}};
  HOLDS(pairs[1][1].second.imag() == 2 && get<1>(one).second == 5 && zeros == make_pair(0, 0.f) && more_zeros == make_tuple(0, 0.f));

  int left[2] = {1, 2}, right[2] = {3, 4}, x = 1, y = 2;
  swap(left, right);
  auto forwards = tie(x, left[0]), backwards = tie(y, right[0]);
  swap(forwards, backwards);
  HOLDS(x == 2 && y == 1 && left[0] == 1 && right[0] == 3 && left[1] == 4);
  forwards = backwards;
  get<0>(make_tuple(ref(y))) = 7;
  make_pair(ref(left[1]), ref(right[1])) = make_pair(8, 9);
  HOLDS(x == 1 && left[0] == 3 && cref(y).get() == 7 && right[1] == 9 && get<int>(one) == 4);

  Box box{5};
  HOLDS(invoke(&Box::plus, box, 1) == 6 && invoke(&Box::held, &box) == 5 && invoke(&Box::plus, ref(box), 2) == 7);
  const array<int, 2> items = to_array({1, 2});
  HOLDS(apply(minus<>(), items) == -1 && *items.rbegin() == 2 && items.crend() - items.crbegin() == 2 && to_array(left)[1] == 8);
  HOLDS(tuple_cat(make_tuple(0), make_pair(1, 2), tuple<>(), make_tuple(make_tuple(3))) == make_tuple(0, 1, 2, make_tuple(3)));
  const span whole(left);
  const span<const int> view = whole, of_array = items;
  HOLDS(whole.extent == 2 && view.back() == 8 && view.subspan(1).size() == 1 && whole.subspan<1>()[0] == 8 && of_array.last(1)[0] == 2);
  HOLDS(span<int>().empty() && span<int>(left, left + 1).size() == 1 && as_bytes(view).size() == 8 && bit_cast<int>(float(x)) == 0x3f800000);
  HOLDS(array{1, 2} == items && pair(x, 2.f).second == 2 && get<1>(tuple(x, 'a')) == 'a');
  HOLDS(to_underlying(Colour::red) == 3 && !is_constant_evaluated());
  if (x != 1) unreachable();
}

__global__ void atomics(int* wrong_line, volatile cuda::atomic<int, cuda::thread_scope_device>* watched, atomic_char* letter, atomic_flag* flag) {
  *watched = 1;
  HOLDS(watched->fetch_add(2) == 1 && ++*watched == 4 && watched->exchange(6) == 4 && watched->load() == 6);
  char expected = 'b';
  atomic_store(letter, 'a');
  HOLDS(atomic_fetch_add_explicit(letter, char(2), memory_order_relaxed) == 'a' && !atomic_compare_exchange_strong(letter, &expected, 'z'));
  HOLDS(expected == 'c' && atomic_load(letter) == 'c' && !atomic_flag_test_and_set(flag));
  flag->notify_all();
  flag->wait(false);
}

int run() {
  int* wrong_lines = shared_zeros<int>(4);
  narrow<<<1, 1>>>(wrong_lines, 2);
  complexes<<<1, 1>>>(wrong_lines + 1, 2);
  utilities<<<1, 1>>>(wrong_lines + 2);
  atomics<<<1, 1>>>(wrong_lines + 3, shared_zeros<cuda::atomic<int, cuda::thread_scope_device>>(), shared_zeros<atomic_char>(), shared_zeros<atomic_flag>());
  cudaDeviceSynchronize();
  for (int nth = 0; nth < 4; ++nth) expect(wrong_lines[nth] == 0, "the line", wrong_lines[nth]);
  expect(float(numeric_limits<__nv_fp8_e4m3>::max()) == 448 && float(numeric_limits<__half>::max()) == 65504, "the host's limits");
  return verdict();
}

}  // namespace program

int main() { return program::run(); }
