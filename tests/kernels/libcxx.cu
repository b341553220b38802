// libcu++ in device code.
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/pipeline>
#include <cuda/std/array>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#include <cuda_bf16.h>
#include "check.h"
namespace cg = cooperative_groups;
namespace stl = cuda::std;

constexpr int THREADS = 128;
#define HOLDS(...) (void)((__VA_ARGS__) || (*wrong_line = __LINE__))

static_assert(alignof(stl::complex<float>) == 8 && sizeof(stl::complex<double>) == 16);
static_assert(sizeof(cuda::atomic<short>) == 4 && sizeof(cuda::barrier<cuda::thread_scope_block>) == 8);
static_assert(stl::is_same_v<stl::remove_cvref_t<const int&>, int> && stl::tuple_size<stl::array<int, 3>>::value == 3);

template <class Real>
__device__ Real real_part(stl::complex<Real> z) { return z.real(); }

__global__ void plain(int* wrong_line, float two) {
  int x = 0;
  float y = 0;
  stl::tuple<int, float> both;
  both = stl::make_tuple(3, two);
  stl::tie(x, y) = both;
  stl::tie(x, stl::ignore) = stl::make_tuple(x + 1, 0);
  const auto [a, b, c] = stl::tuple_cat(both, stl::tuple<char>('c'));
  HOLDS(x == 4 && y == 2 && a == 3 && b == 2 && c == 'c' && both < stl::make_tuple(3, 2.5f));
  HOLDS(stl::apply([](int i, float f) { return i * f; }, both) == 6);

  stl::pair<int, float> first(1, two), second = stl::make_pair(2, 0.f);
  stl::swap(first, second);
  HOLDS(first.first == 2 && stl::get<1>(second) == 2 && stl::exchange(x, 9) == 4 && x == 9);

  stl::array<int, 3> items = {1, 2, 3}, same;
  same.fill(2);
  const auto [front, middle, back] = items;
  HOLDS(items < same && items != same && front + middle + back == 6 && items.at(2) == 3);

  const stl::complex<float> z(3, 2 * two), i(0, 1);
  stl::complex<float> w = z * stl::conj(z) / 5.f;
  w += -i;
  HOLDS(stl::abs(z) == 5 && w == stl::complex<float>(5, -1) && real_part(z * i) == -4 && stl::fabs(stl::exp(i).real() - 0.5403f) < 1e-3f);
  HOLDS(stl::sqrt(two * two) == 2 && stl::isnan(stl::numeric_limits<float>::quiet_NaN()) && stl::max(x, 3) == 9);
  HOLDS(cuda::ceil_div(x, 4) == 3 && cuda::maximum<>()(x, 11) == 11 && stl::plus<int>()(x, 1) == 10 && stl::identity()(x) == 9);
  HOLDS(__half2float(stl::numeric_limits<__half>::lowest()) == -65504 && __half2float(stl::numeric_limits<__half>::epsilon()) == 0x1p-10f);
  HOLDS(__bfloat162float(stl::numeric_limits<__nv_bfloat16>::max()) == 0x1.fep127f);
}

struct alignas(8) Point { int x, y; };
struct Totals {
  cuda::atomic<unsigned char, cuda::thread_scope_device> bytes;
  cuda::atomic<long long> least;
  cuda::atomic<int*, cuda::thread_scope_device> cursor;
  cuda::atomic<Point, cuda::thread_scope_device> point;
  stl::atomic<unsigned> bits;
  double sum;
  float most;
  int slots[THREADS], phases, through[THREADS];
};

__global__ void atomics(Totals* totals) {
  const int id = threadIdx.x;
  totals->bytes += 3;
  totals->least.fetch_min(50 - id);
  ++*totals->cursor++;
  totals->bits.fetch_xor(id * id, cuda::memory_order_relaxed);
  for (Point seen = totals->point.load(); !totals->point.compare_exchange_weak(seen, Point{seen.x + 1, seen.y - id});) {}
  cuda::atomic_ref<double>(totals->sum).fetch_sub(0.5);
  cuda::atomic_ref<float, cuda::thread_scope_device>(totals->most).fetch_max(id % 77);
}

struct Count {
  int* phases;
  __device__ void operator()() { ++*phases; }
};

// Whole waves take the two roles.
__global__ void roles(Totals* totals) {
  using Barrier = cuda::barrier<cuda::thread_scope_block, Count>;
  __shared__ __align__(8) char place[sizeof(Barrier)];
  __shared__ int stages[2][THREADS / 2];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const auto block = cg::this_thread_block();
  const int id = threadIdx.x, slot = id % (THREADS / 2);
  if (id == 0) new (place) Barrier(THREADS, Count{&totals->phases});
  auto pipe = cuda::make_pipeline(block, &state, id == slot ? cuda::pipeline_role::consumer : cuda::pipeline_role::producer);
  for (int round = 0; round < 5; ++round) {
    if (id != slot) {
      pipe.producer_acquire();  // hipify: allow barrier-wait
      stages[round % 2][slot] = slot << round;
      pipe.producer_commit();
    } else {
      pipe.consumer_wait();  // hipify: allow barrier-wait
      totals->through[id] += stages[round % 2][slot ^ 33];
      pipe.consumer_release();
    }
  }
  Barrier& barrier = *reinterpret_cast<Barrier*>(place);
  if (id >= 40) barrier.arrive_and_drop();
  if (id < 40) barrier.arrive_and_wait(), barrier.arrive_and_wait();  // hipify: allow barrier-wait
}

int main() {
  int* wrong_line = shared_zeros<int>();
  Totals* totals = shared_zeros<Totals>();
  totals->cursor = totals->slots;
  plain<<<1, 1>>>(wrong_line, 2);
  atomics<<<1, THREADS>>>(totals);
  roles<<<1, THREADS>>>(totals);
  cudaDeviceSynchronize();
  unsigned bits = 0;
  for (int id = 0; id < THREADS; ++id) {
    bits ^= id * id;
    expect(totals->slots[id] == 1, "a pointer", id);
    expect(totals->through[id] == (id < THREADS / 2 ? 31 * (id ^ 33) : 0), "a pipeline", id);
  }
  expect(*wrong_line == 0, "the line", *wrong_line);
  expect(totals->bytes == 3 * THREADS % 256 && totals->least == 51 - THREADS && totals->bits == bits, "whole numbers");
  expect(totals->sum == -THREADS / 2 && totals->most == 76, "floats");
  expect(totals->point.load().x == THREADS && totals->point.load().y == THREADS * (1 - THREADS) / 2, "a struct");
  expect(totals->phases == 2, "completions", totals->phases);
  return verdict();
}
