// The warp functions against the CUDA programming guide and the PTX manual.
#include <cmath>
#include <functional>

#include "threads.h"
#include "warp_native.h"

namespace {

// CUDA's functions at 32 lanes, and at the wave's width.
#define DEFINE_API(name, space, lane_count, Mask)                                          \
  struct name {                                                                            \
    using mask = Mask;                                                                     \
    static __device__ unsigned lanes() { return lane_count; }                              \
    FORWARD(space, shfl_sync) FORWARD(space, shfl_up_sync) FORWARD(space, shfl_down_sync)  \
    FORWARD(space, shfl_xor_sync) FORWARD(space, ballot_sync) FORWARD(space, any_sync)     \
    FORWARD(space, all_sync) FORWARD(space, uni_sync) FORWARD(space, match_any_sync)       \
    FORWARD(space, match_all_sync) FORWARD(space, reduce_add_sync)                         \
    FORWARD(space, reduce_min_sync) FORWARD(space, reduce_max_sync)                        \
    FORWARD(space, reduce_and_sync) FORWARD(space, reduce_or_sync)                         \
    FORWARD(space, reduce_xor_sync) FORWARD(space, activemask) FORWARD(space, lane_id)     \
    FORWARD(space, syncwarp)                                                               \
  };
#define FORWARD(space, name) \
  template <class... Args>   \
  static __device__ auto name(Args... args) { return space::name(args...); }
DEFINE_API(kept, hipify, 32, unsigned)
DEFINE_API(native, hipify::native, test::wave_width, unsigned long long)

template <class Api>
__device__ void shuffles() {
  const int me = test::thread(), lanes = Api::lanes();
  const unsigned own = value_of(me);
  for (int width = 1; width <= lanes; width *= 2) {
    const int first = me / width * width, last = first + width - 1;
    for (int n = 0; n < lanes; ++n) {
      CHECK(Api::shfl_sync(~0u, own, n, width) == value_of(first + n % width));
      CHECK(Api::shfl_up_sync(~0u, own, n, width) == value_of(me - n >= first ? me - n : me));
      CHECK(Api::shfl_down_sync(~0u, own, n, width) == value_of(me + n <= last ? me + n : me));
      // A partner in an earlier segment can be read, one in a later segment cannot.
      CHECK(Api::shfl_xor_sync(~0u, own, n, width) == value_of((me ^ n) <= last ? me ^ n : me));
    }
    CHECK(Api::shfl_sync(~0u, own, -1, width) == value_of(last));
    CHECK(Api::shfl_sync(~0u, own, lanes, width) == value_of(first));
  }
  const int first = me / lanes * lanes;
  CHECK(Api::shfl_sync(~0u, own, 3) == value_of(first + 3));
  CHECK(Api::shfl_xor_sync(~0u, own * 0x100000001ull, 1) == value_of(me ^ 1) * 0x100000001ull);
  CHECK(Api::shfl_xor_sync(~0u, own / 3.0, 16) == value_of(me ^ 16) / 3.0);
  CHECK(Api::shfl_sync(~0u, static_cast<signed char>(-1 - me % lanes), 2) == -3);
  CHECK(std::signbit(Api::shfl_sync(~0u, me == first ? -0.f : 0.f, 0)));
}

// A constant distance takes other instructions, which must not need the lanes in between.
template <int Distance>
__device__ void constant_partners() {
  const unsigned me = test::thread(), own = value_of(me);
  CHECK(hipify::shfl_xor_sync(~0u, own, Distance) == value_of(me ^ Distance));
  CHECK(hipify::shfl_xor_sync(~0u, own / 3.0, Distance, 2 * Distance) == value_of(me ^ Distance) / 3.0);
  CHECK(hipify::shfl_xor_sync(~0u, own, Distance, Distance) == value_of(me & ~Distance));
  if ((me & ~Distance) % 3 == 0) CHECK(hipify::shfl_xor_active(own, Distance) == value_of(me ^ Distance));
  if constexpr (Distance > 1) constant_partners<Distance / 2>();
}

// The running threads form `teams` sets, and each set passes its own mask.
template <class Api>
__device__ void votes_and_reductions(unsigned pattern, unsigned teams) {
  const unsigned me = test::thread(), own = value_of(me);
  if (!stays(pattern, me)) return;
  const auto running = [&](unsigned t) { return stays(pattern, t); };
  const auto in_team = [&](unsigned t) { return running(t) && t % teams == me % teams; };
  const thread_list warp = neighbours(Api::lanes()), team = neighbours(Api::lanes()).where(in_team);
  const auto members_where = [&](auto chosen) {
    return bits_by_rank(warp, [&](unsigned t) { return in_team(t) && chosen(t); });
  };
  const typename Api::mask members = bits_by_rank(warp, in_team);
  // Threads that have exited may be named.
  const typename Api::mask mask = teams == 1 ? ~typename Api::mask(0) : members;

  CHECK(Api::lane_id() == me % Api::lanes());
  CHECK(Api::activemask() == bits_by_rank(warp, running));
  for (unsigned threshold : {0u, 20u, 32u, 40u, 1000u}) {
    const auto in_favour = members_where([&](unsigned t) { return t >= threshold; });
    const int vote = me >= threshold ? -2 : 0;
    CHECK(Api::ballot_sync(mask, vote) == in_favour);
    CHECK(Api::any_sync(mask, vote) == (in_favour != 0));
    CHECK(Api::all_sync(mask, vote) == (in_favour == members));
    CHECK(Api::uni_sync(mask, vote) == (in_favour == 0 || in_favour == members));
  }
  for (unsigned kinds : {1u, 3u, 1000u}) {
    const auto alike = members_where([&](unsigned t) { return value_of(t) % kinds == own % kinds; });
    int matched = -1;
    CHECK(Api::match_any_sync(mask, own % kinds) == alike);
    CHECK(Api::match_any_sync(mask, 1ull * (own % kinds) << 32) == alike);
    CHECK(Api::match_all_sync(mask, own % kinds, &matched) == (alike == members ? members : 0));
    CHECK(matched == (alike == members));
  }
  // Floats match by their bits.
  CHECK(Api::match_any_sync(mask, NAN) == members);
  CHECK(Api::match_any_sync(mask, me & 4 ? -0.f : 0.f) ==
        members_where([&](unsigned t) { return (t & 4) == (me & 4); }));

  const auto smaller = [](auto a, auto b) { return std::min(a, b); };
  const auto larger = [](auto a, auto b) { return std::max(a, b); };
  const unsigned count = team.size();
  CHECK(Api::reduce_add_sync(mask, own) == fold(team, 0, count, std::plus<>()));
  CHECK(Api::reduce_add_sync(mask, int(own)) == int(fold(team, 0, count, std::plus<>())));
  CHECK(Api::reduce_min_sync(mask, own) == fold(team, 0, count, smaller));
  CHECK(Api::reduce_max_sync(mask, own) == fold(team, 0, count, larger));
  CHECK(Api::reduce_min_sync(mask, int(own)) == fold<int>(team, 0, count, smaller));
  CHECK(Api::reduce_max_sync(mask, int(own)) == fold<int>(team, 0, count, larger));
  CHECK(Api::reduce_xor_sync(mask, own) == fold(team, 0, count, std::bit_xor<>()));
  unsigned lane_bits = 0;
  for (unsigned rank = 0; rank < count; ++rank) lane_bits |= 1u << team[rank] % 32;
  CHECK(Api::reduce_or_sync(mask, 1u << me % 32) == lane_bits);
  CHECK(Api::reduce_and_sync(mask, ~(1u << me % 32)) == ~lane_bits);
  CHECK(Api::shfl_sync(mask, own, team.back() % Api::lanes()) == value_of(team.back()));

  static unsigned shared[1024];
  shared[me] = own + pattern + teams;
  Api::syncwarp(mask);
  CHECK(shared[team.back()] == value_of(team.back()) + pattern + teams);
}

// The two warps of a wave, and the two sides of a branch in each, see only themselves.
__device__ void branches() {
  const unsigned me = test::thread();
  const auto takes = [](unsigned t) { return t % 3 == 0 || t / 32 == 2; };
  const unsigned taken = bits_by_rank(neighbours(32), takes);
  const unsigned present = bits_by_rank(neighbours(32), [](unsigned) { return true; });
  if (takes(me)) {
    CHECK(hipify::activemask() == taken);
    CHECK(hipify::ballot_active(me & 1) == (taken & 0xaaaaaaaa));
    CHECK(hipify::all_active(takes(me)));
    CHECK(hipify::shfl_active(me, std::countr_zero(taken)) == me / 32 * 32 + std::countr_zero(taken));
  } else {
    CHECK(hipify::activemask() == (present & ~taken));
    CHECK(hipify::any_active(me == 1) == (me < 32));
  }
  CHECK(hipify::activemask() == present);
}

// The pseudo-code of `shfl.sync` in the PTX manual, and the lane registers.
__device__ void ptx() {
  using mode = hipify::shfl_mode;
  const int me = test::thread(), lane = me % 32;
  for (mode way : {mode::up, mode::down, mode::bfly, mode::idx})
    for (unsigned b : {0u, 1u, 5u, 16u, 31u, 33u, ~0u})
      for (unsigned c : {0u, 31u, 9u, 0x1800u, 0x181fu, 0x1803u, 0x0a15u, 0xffffe0ffu}) {
        const int bval = b & 31, cval = c & 31, segmask = c >> 8 & 31;
        const int max_lane = (lane & segmask) | (cval & ~segmask), min_lane = lane & segmask;
        int j = 0;
        bool pval = false, in_range;
        switch (way) {
          case mode::up: j = lane - bval, pval = j >= max_lane; break;
          case mode::down: j = lane + bval, pval = j <= max_lane; break;
          case mode::bfly: j = lane ^ bval, pval = j <= max_lane; break;
          case mode::idx: j = min_lane | (bval & ~segmask), pval = j <= max_lane; break;
        }
        CHECK(hipify::shfl_ptx(way, me, b, c, ~0u, &in_range) == (pval ? me - lane + j : me));
        CHECK(in_range == pval);
      }
  const auto lanes_where = [&](auto compare) {
    return bits_by_rank(neighbours(32), [&](int t) { return compare(t, me); });
  };
  CHECK(hipify::lanemask_eq() == lanes_where(std::equal_to<>()));
  CHECK(hipify::lanemask_lt() == lanes_where(std::less<>()));
  CHECK(hipify::lanemask_le() == lanes_where(std::less_equal<>()));
  CHECK(hipify::lanemask_gt() == lanes_where(std::greater<>()));
  CHECK(hipify::lanemask_ge() == lanes_where(std::greater_equal<>()));
  CHECK(hipify::shfl_up_active(me, 1) == (lane == 0 ? me : me - 1));
  CHECK(hipify::shfl_down_active(me, 1) == (lane == 31 ? me : me + 1));
  CHECK(hipify::shfl_xor_active(me, 17) == (me ^ 17));
}

}  // namespace

int main() {
  RUN(96, shuffles<kept>());
  RUN(64, shuffles<native>());
  RUN(96, constant_partners<16>());
  RUN(96, ptx());
  for (unsigned threads : {1u, 32u, 45u, 128u}) {
    RUN(threads, branches());
    for (unsigned pattern = 0; pattern < stay_patterns; ++pattern)
      for (unsigned teams : {1u, 3u}) {
        RUN(threads, votes_and_reductions<kept>(pattern, teams));
        RUN(threads, votes_and_reductions<native>(pattern, teams));
      }
  }
  return test::summary("warp functions");
}
