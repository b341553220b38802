// Built by g++, hipcc and nvcc. `main` checks the values, under hipcc on the device too.
#define min(left, right) a macro that the header must survive
#include "minmax.h"
#undef min

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>

#include "check.h"

#if defined(HIPIFY_AMD)
#include <hip/hip_fp16.h>
constexpr int lanes = 64;
#elif defined(HIPIFY_NVIDIA)
#include <cuda_fp16.h>
#include <hip/hip_runtime.h>
constexpr int lanes = 32;
#else
struct float2 { float x, y; };
#endif

#define HAS_TYPE(Type, ...) static_assert(std::is_same<Type, decltype(__VA_ARGS__)>::value, "")

enum limit { low = 2, high = 9 };
enum class grade { poor, good };
struct reading {
  HIPIFY_HOST_DEVICE operator float() const { return value; }
  float value;
};
struct host_only {
  bool operator<(const host_only& other) const { return key < other.key; }
  int key, tag;
};
struct bits { unsigned three : 3; };
struct constants { static const int undefined_elsewhere = 4; };

HIPIFY_HOST_DEVICE float2 min(float2 a, float2 b) { return {fminf(a.x, b.x), fminf(a.y, b.y)}; }
namespace project {
struct interval { int from, to; };
HIPIFY_HOST_DEVICE interval max(const interval& a, float b) { return {a.from, a.to + int(b)}; }
template <class T> struct box { T held; };
template <class T> HIPIFY_HOST_DEVICE T min(box<T> a, box<T> b) { return a.held + b.held; }
}  // namespace project

static_assert(hipify::min(-1, 2u) == 2u && hipify::max(-1, 2u) == 0xffffffffu, "as unsigned");
static_assert(hipify::max(-1L, 2) == 2, "");
static_assert(hipify::umin(~0u, 2) == 2 && hipify::umax(~0u, 2) == 0xffffffffu, "");
static_assert(hipify::llmin(-1, 2u) == -1 && hipify::llmax(-1, 2u) == 2, "");
static_assert(hipify::ullmin(~0ull, 2) == 2 && hipify::ullmax(~0ull, 2) == ~0ull, "");

HIPIFY_HOST_DEVICE bool right_on_both_sides(volatile float quarter) {
  HAS_TYPE(int, hipify::min(short(1), 'a'));
  HAS_TYPE(unsigned, hipify::min(1, 1u));
  HAS_TYPE(unsigned long, hipify::max(1ul, 1l));
  HAS_TYPE(unsigned long long, hipify::max(1ll, 1ull));
  HAS_TYPE(float, hipify::max(1.f, 1.f));
  HAS_TYPE(double, hipify::max(1.f, 1.0));
  HAS_TYPE(float, hipify::max(reading{}, reading{}));
  HAS_TYPE(grade, hipify::max(grade::poor, grade::good));
  const bits field{5};
  const float2 lower = hipify::min(float2{1, 4}, float2{3, 2});
  return hipify::max(quarter, 0.75f) == 0.75f && hipify::min(5ull << 30, 3ull << 30) == 3ull << 30 &&
         hipify::max(NAN, quarter) == 0.25f && hipify::max(quarter, NAN) == 0.25f &&
         hipify::min(double(NAN), 1.5) == 1.5 && hipify::min(1.5, NAN) == 1.5 &&
         hipify::min(field.three, constants::undefined_elsewhere) == 4 &&
         hipify::min(low, 5) == 2 && hipify::max(grade::good, grade::poor) == grade::good &&
         hipify::max(reading{0.5f}, quarter) == 0.5f &&
         hipify::min(reading{0.5f}, reading{0.25f}) == 0.25f && lower.x == 1 && lower.y == 2 &&
         hipify::max(project::interval{1, 2}, 3).to == 5 &&
         hipify::min(project::box<int>{1}, project::box<int>{2}) == 3;
}

#ifdef HIPIFY_GPU
__global__ void on_device(int* out, __half* halves) {
  out[hipify::min(*out, threadIdx.x) % 2] = right_on_both_sides(0.25f) + hipify::max(warpSize, 1);
  halves[0] = hipify::max(halves[1], halves[2]);
}
#endif

int main() {
  using std::chrono::seconds;
  const int cells[2] = {};
  CHECK(right_on_both_sides(0.25f));
  CHECK(hipify::min(std::string("b"), std::string("a")) == "a");
  CHECK(hipify::max(seconds(1), seconds(2)) == seconds(2));
  CHECK(hipify::max(cells + 1, cells + 0) == cells + 1);
  CHECK(hipify::min(host_only{1, 7}, host_only{1, 8}).tag == 7);
  CHECK(hipify::max(host_only{1, 7}, host_only{1, 8}).tag == 7);
  CHECK(hipify::max(1.25L, 1.5L) == 1.5L);
#ifdef HIPIFY_GPU
  int* out;
  __half* halves;
  if (hipMallocManaged(&out, 8) || hipMallocManaged(&halves, 6)) return 1;
  *out = 0, halves[1] = __half(0.25f), halves[2] = __half(0.75f);
  on_device<<<1, 1>>>(out, halves);
  CHECK(hipDeviceSynchronize() == hipSuccess && *out == 1 + lanes && float(halves[0]) == 0.75f);
  CHECK(float(hipify::max(__half(0.25f), __half(0.75f))) == 0.75f);
#endif
  return failures != 0;
}
