// The integer helpers against the definitions in CUDA's manuals, restated over arrays of lanes.
// Under hipcc the checks run on the device, where the helpers use other instructions.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "integer.h"
#include "simd_dot.h"
#include "simd_extrema.h"

#if defined(__HIPCC__) || defined(__NVCC__)
#include "../on_device.h"
#define SIDE __device__
#else
#include "check.h"
#define SIDE
#endif

template <class Target, class Source>
constexpr Target from_bits(Source source) { return __builtin_bit_cast(Target, source); }

using namespace hipify;

template <class Lane>
using Lanes = std::array<Lane, 4 / sizeof(Lane)>;

template <class Lane, class Rule>
SIDE unsigned by_lane(unsigned x, unsigned y, unsigned z, Rule rule) {
  auto a = from_bits<Lanes<Lane>>(x), b = from_bits<Lanes<Lane>>(y), c = from_bits<Lanes<Lane>>(z);
  const auto clamp = [](double value) {
    return std::min<double>(std::max<double>(value, std::numeric_limits<Lane>::min()), std::numeric_limits<Lane>::max());
  };
  for (size_t i = 0; i < a.size(); ++i) a[i] = Lane(long(rule(long(a[i]), long(b[i]), long(c[i]), clamp)));
  return from_bits<unsigned>(a);
}

template <class Lane>
SIDE unsigned distance(unsigned x, unsigned y) {
  auto a = from_bits<Lanes<Lane>>(x), b = from_bits<Lanes<Lane>>(y);
  unsigned total = 0;
  for (size_t i = 0; i < a.size(); ++i) total += std::abs(a[i] - b[i]);
  return total;
}

template <class Lane, class Byte>
SIDE unsigned dot(unsigned x, unsigned y, unsigned total) {
  auto a = from_bits<Lanes<Lane>>(x);
  for (size_t i = 0; i < a.size(); ++i) total += a[i] * from_bits<Lanes<Byte>>(y)[i];
  return total;
}

#define LANES(Lane, ...) by_lane<Lane>(x, y, z, [](long a, long b, long c, auto clamp) { \
  (void)a, (void)b, (void)c, (void)clamp;                                                \
  return __VA_ARGS__;                                                                    \
})
#define WIDTHS(name, arguments, sign, ...)                    \
  CHECK(name##2 arguments == LANES(sign##16_t, __VA_ARGS__)); \
  CHECK(name##4 arguments == LANES(sign##8_t, __VA_ARGS__))
#define SIGNS(name, ...) WIDTHS(name##s, (x, y), int, __VA_ARGS__); WIDTHS(name##u, (x, y), uint, __VA_ARGS__)
#define THREE_WAY(end, suffix, Lane, relu, floor)                                                     \
  CHECK(unsigned(vi##end##3_##suffix##relu(x, y, z)) == LANES(Lane, std::max(std::end({a, b, c}), floor)));     \
  CHECK(unsigned(viadd##end##_##suffix##relu(x, y, z)) == LANES(Lane, std::max(std::end<long>(Lane(a + b), c), floor)))
#define EXTREMA(end, wins)                                                              \
  THREE_WAY(end, s32, int32_t, , INT64_MIN);   THREE_WAY(end, u32, uint32_t, , 0L);     \
  THREE_WAY(end, s16x2, int16_t, , INT64_MIN); THREE_WAY(end, u16x2, uint16_t, , 0L);   \
  THREE_WAY(end, s32, int32_t, _relu, 0L);     THREE_WAY(end, s16x2, int16_t, _relu, 0L); \
  CHECK(unsigned(vi##end##_s32_relu(x, y)) == LANES(int32_t, std::max(std::end(a, b), 0L)));      \
  CHECK(vi##end##_s16x2_relu(x, y) == LANES(int16_t, std::max(std::end(a, b), 0L)));              \
  CHECK(vib##end##_s32(x, y, &low) == std::end<int>(x, y) && low == (int(x) wins int(y)));   \
  CHECK(vib##end##_u32(x, y, &low) == std::end(x, y) && low == (x wins y));                  \
  CHECK(vib##end##_s16x2(x, y, &high, &low) == LANES(int16_t, std::end(a, b)));              \
  CHECK(unsigned(high << 16 | low) == LANES(int16_t, a wins b));                        \
  CHECK(vib##end##_u16x2(x, y, &high, &low) == LANES(uint16_t, std::end(a, b)));             \
  CHECK(unsigned(high << 16 | low) == LANES(uint16_t, a wins b))

SIDE static void check_packed(unsigned x, unsigned y, unsigned z) {
  WIDTHS(vabs, (x), int, std::abs(a));
  WIDTHS(vabsss, (x), int, clamp(std::abs(a)));
  WIDTHS(vneg, (x), int, -a);
  WIDTHS(vnegss, (x), int, clamp(-a));
  WIDTHS(vadd, (x, y), int, a + b);
  WIDTHS(vsub, (x, y), int, a - b);
  WIDTHS(vaddss, (x, y), int, clamp(a + b));
  WIDTHS(vaddus, (x, y), uint, clamp(a + b));
  WIDTHS(vsubss, (x, y), int, clamp(a - b));
  WIDTHS(vsubus, (x, y), uint, clamp(a - b));
  WIDTHS(vhaddu, (x, y), uint, (a + b) / 2);
  WIDTHS(vcmpeq, (x, y), int, -(a == b));
  WIDTHS(vcmpne, (x, y), int, -(a != b));
  WIDTHS(vseteq, (x, y), int, a == b);
  WIDTHS(vsetne, (x, y), int, a != b);
  SIGNS(vavg, std::round((a + b) / 2.0));
  SIGNS(vabsdiff, std::abs(a - b));
  SIGNS(vmax, std::max(a, b));
  SIGNS(vmin, std::min(a, b));
  SIGNS(vcmpge, -(a >= b));
  SIGNS(vcmpgt, -(a > b));
  SIGNS(vcmple, -(a <= b));
  SIGNS(vcmplt, -(a < b));
  SIGNS(vsetge, a >= b);
  SIGNS(vsetgt, a > b);
  SIGNS(vsetle, a <= b);
  SIGNS(vsetlt, a < b);
  CHECK(vsads2(x, y) == distance<int16_t>(x, y) && vsadu2(x, y) == distance<uint16_t>(x, y));
  CHECK(vsads4(x, y) == distance<int8_t>(x, y) && vsadu4(x, y) == distance<uint8_t>(x, y));
  bool high, low;
  EXTREMA(max, >=);
  EXTREMA(min, <=);
  CHECK(dp4a(x, y, z) == dot<uint8_t, uint8_t>(x, y, z));
  CHECK(dp2a_lo(x, y, z) == dot<uint16_t, uint8_t>(x, y, z));
  CHECK(dp2a_hi(x, y, z) == dot<uint16_t, uint8_t>(x, y >> 16, z));
  CHECK(dp4a(int(x), int(y), int(z)) == int(dot<int8_t, int8_t>(x, y, z)));
  CHECK(dp2a_lo(int(x), int(y), int(z)) == int(dot<int16_t, int8_t>(x, y, z)));
  CHECK(dp2a_hi(int(x), int(y), int(z)) == int(dot<int16_t, int8_t>(x, y >> 16, z)));
}

SIDE static unsigned scrambled(unsigned seed) {
  const unsigned mixed = (seed + 1) * 0x9e3779b1u;
  return (mixed ^ mixed >> 15) * 0x85ebca6bu;
}

// One of 256 shares of the work, which together meet every pair of bytes.
SIDE static void check_share(unsigned a) {
  const unsigned edge[] = {0, 1, 0x7fff7fff, 0x80008000, 0x80000000, 0x7fffffff, 0xffff0001, ~0u, 0x807f00ff};
  for (unsigned round = 0; round < 9 + 2 * 256; ++round) {
    const unsigned seed = 3 * (a << 16 | round), b = round - 9;
    check_packed(round < 9 ? edge[a % 9] : b < 256 ? a * 0x01010101 : scrambled(seed),
                 round < 9 ? edge[a / 9 % 9] : b < 256 ? b * 0x01010101 : scrambled(seed + 1),
                 round < 9 ? edge[round] : scrambled(seed + 2));
  }
  CHECK(popc(0) - 1 < 0 && popc(~0u) == 32 && popcll(0) - 1 < 0 && popcll(~0ull) == 64);
  CHECK(hipify::ffsll(0) == 0 && hipify::ffsll(uint64_t(1) << 63) == 64 && hipify::ffsll(12) == 3);
  CHECK(umul24(0xffffffff, 0x01ffffff) == 0xfe000001 && umul24(0x800000, 0x100) >> 31 == 1);
  CHECK(fns(0xaaaaaaaa, 3, 1) == 3 && fns(0xaaaaaaaa, 3, -1) == 3 && fns(0xaaaaaaaa, 2, 1) == 3);
  CHECK(fns(0xaaaaaaaa, 2, -1) == 1 && fns(0xaaaaaaaa, 0, 16) == 31 && fns(0xaaaaaaaa, 3, 0) == 3);
  CHECK(fns(0xaaaaaaaa, 2, 0) == ~0u && fns(0xaaaaaaaa, 2, -2) == ~0u && fns(1, 1, 1) == ~0u);
}

int main() {
#if defined(__HIPCC__) || defined(__NVCC__)
  test::run(256, [] __device__ { check_share(test::thread()); });
  return test::summary("packed integers");
#else
  for (unsigned share = 0; share < 256; ++share) check_share(share);
  return failures != 0;
#endif
}
