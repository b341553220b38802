// The helpers that only hipcc builds. `main` runs them on the host and on the device.
#include <hip/hip_bf16.h>

#include <thread>

#include "atomic.h"
#include "atomic_half.h"
#include "atomic_system.h"
#include "check.h"
#include "math_special.h"
#include "memory_hints.h"
#include "memory_ldg.h"
#include "samples.h"
#include "simd_dot.h"

// A project's own overload wins over the helper's.
__device__ char atomicAdd(__half* address, __half value);
__device__ void own_overload_wins(__half* address) {
  static_assert(sizeof(atomicAdd(address, *address)) == 1, "");
}

template <class Value>
void check_hints(Value value) {
  using namespace hipify;
  for (auto store : {stwb<Value>, stcs<Value>, stcg<Value>, stwt<Value>}) {
    Value cells[3] = {}, expected[3] = {Value{}, value, Value{}};
    store(cells + 1, value);
    CHECK(std::memcmp(cells, expected, sizeof cells) == 0);
    for (auto load : {ldca<Value>, ldcs<Value>, ldlu<Value>, ldcg<Value>, ldcv<Value>}) {
      const Value loaded = load(cells + 1);
      CHECK(std::memcmp(&loaded, &value, sizeof value) == 0);
    }
  }
}

static void check_atomics() {
  using hipify::numeric::fetch_add;
  __half neighbours[2] = {0, 0};
  __hip_bfloat162 pair(0.f, 0.f);
  unsigned up = 0, down = 0;
  const auto work = [&] {
    for (int round = 0; round < 100000; ++round) {
      const float step = round < 100 || round % 2 ? 1 : -1;
      fetch_add(neighbours, __half(step));
      fetch_add(neighbours + 1, __half(-step));
      fetch_add(&pair, __hip_bfloat162(step, -2 * step));
      hipify::atomic_inc_system(&up, 6);
      hipify::atomic_dec_system(&down, 6);
    }
  };
  std::thread other(work);
  work();
  other.join();
  CHECK(float(neighbours[0]) == 200 && float(neighbours[1]) == -200);
  CHECK(float(pair.x) == 200 && float(pair.y) == -400);
  CHECK(up == 200000 % 7 && down == 7 - 200000 % 7);
  CHECK(float(fetch_add(neighbours, __half(1))) == 200);
  up = down = 9;
  CHECK(hipify::atomic_inc_system(&up, 6) == 9 && up == 0);
  CHECK(hipify::atomic_dec_system(&down, 6) == 9 && down == 6);
}

struct Counters {
  __half neighbours[2];
  __hip_bfloat162 pair;
  unsigned up;
  int4 hinted;
};

__global__ void count(Counters* all) {
  atomicAdd<>(all->neighbours + threadIdx.x % 2, __half(threadIdx.x % 2 ? -1 : 2));
  atomicAdd(&all->pair, __hip_bfloat162(1.f, -0.5f));
  hipify::atomic_inc_system(&all->up, 6);
  hipify::stcg(&all->hinted, make_int4(1, 2, 3, 4));
  __syncthreads();
  if (hipify::ldcv(&all->hinted).w != 4 || hipify::ldcs(&all->hinted).x != 1) __builtin_trap();
}

static void check_on_device() {
  Counters* all;
  if (hipMallocManaged(&all, sizeof *all)) std::exit(1);
  std::memset(static_cast<void*>(all), 0, sizeof *all);
  count<<<2, 100>>>(all);
  CHECK(hipDeviceSynchronize() == hipSuccess);
  CHECK(float(all->neighbours[0]) == 200 && float(all->neighbours[1]) == -100);
  CHECK(float(all->pair.x) == 200 && float(all->pair.y) == -100 && all->up == 200 % 7);
}

static bool near(double found, double expected) { return std::fabs(found / expected - 1) < 5e-16; }

// `<>` picks the helper's function where the C library has one too. The values are mpmath's.
static void check_special() {
  static_assert(std::is_same<decltype(rsqrt(1.f) + erfinv(1.f) + sinpi(1.f) + j0(1.f)), float>::value, "");
  CHECK(near(erfinv(1e-200), 8.86226925452758e-201));
  CHECK(near(erfinv(0.3), 0.2724627147267543));
  CHECK(near(erfinv(-0.75), -0.8134198475976185));
  CHECK(near(erfinv(0.999999999), 4.320005388105362));
  CHECK(near(erfcinv(1e-300), 26.209469960516124));
  CHECK(near(erfcinv(0.01), 1.8213863677184496));
  CHECK(near(erfcinv(0.7), 0.2724627147267544));
  CHECK(near(erfcinv(1.9), -1.1630871536766738));
  CHECK(near(erfcx(-3.0), 16205.988853999586));
  CHECK(near(erfcx(24.0), 0.02348754606368264));
  CHECK(near(erfcx(26.0), 0.021683584850562907));
  CHECK(near(erfcx(1000000000.0), 5.641895835477563e-10));
  CHECK(near(normcdf(-20.0), 2.7536241186062337e-89));
  CHECK(near(normcdf(1.0), 0.8413447460685429));
  CHECK(near(normcdfinv(1e-10), -6.361340902404057));
  CHECK(near(normcdfinv(0.975), 1.9599639845400538));
  CHECK(near(rcbrt(5.0), 0.5848035476425733));
  CHECK(near(sinpi<>(0.1), 0.30901699437494745));
  CHECK(near(sinpi<>(-1000.999), -0.003141587485805275));
  CHECK(near(cospi<>(0.4999), 0.00031415926019123195));
  CHECK(near(cospi<>(7.2), -0.8090169943749471));
  CHECK(erfinv(1.0) == INFINITY && erfinv(-1.0) == -INFINITY && std::isnan(erfinv(1.5)));
  CHECK(same(erfinv(-0.0), -0.0) && std::isnan(erfinv(NAN)) && erfcinv(2.0) == -INFINITY);
  CHECK(erfcx(double(INFINITY)) == 0 && erfcx(-30.0) == INFINITY && rcbrt(-0.0) == -INFINITY);
  CHECK(normcdfinv(0.0) == -INFINITY && same(normcdfinv(0.5), 0.0) && normcdf(-INFINITY) == 0);
  CHECK(same(sinpi<>(-3.0), -0.0) && same(sinpi<>(1e300), 0.0) && same(cospi<>(2.5), 0.0));
  CHECK(rsqrt<>(4.0) == 0.5 && rsqrt(0.25f) == 2);
  float sine, cosine;
  sincospi(1.5f, &sine, &cosine);
  CHECK(sine == -1 && cosine == 0);
}

int main() {
  check_hints<char>(7);
  check_hints(__half(1.5f));
  check_hints(-0.f);
  check_hints(make_char4(1, 2, 3, 4));
  check_hints(make_int4(1, 2, 3, 4));
  check_hints(make_double2(1, 2));
  check_hints(__hip_bfloat162(1.f, 2.f));
  check_atomics();
  check_on_device();
  check_special();
  CHECK(hipify::dp4a(make_char4(1, -2, 3, 4), make_char4(5, 6, -7, 8), 100) == 104);
  CHECK(hipify::dp2a_hi(make_ushort2(1000, 2), make_uchar4(1, 2, 200, 4), 1u) == 200009);
  return failures != 0;
}
