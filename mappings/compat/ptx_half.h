// PTX's instructions for f16 and bf16. A function for a pair also serves one half, the low one.
#ifndef HIPIFY_COMPAT_PTX_HALF_H
#define HIPIFY_COMPAT_PTX_HALF_H

#include "ptx_float.h"
#include "ptx_memory.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace ptx {

namespace detail {

HIPIFY_DEVICE reg high_half(reg pair) { return as<unsigned>(pair) >> 16; }

template <class Operation, class... Pairs>
HIPIFY_DEVICE reg each_half(Operation apply, Pairs... pairs) {
  return pack<unsigned short>(apply(pairs...), apply(high_half(pairs)...));
}

// The sum as a float that is cut off, with its last bit set if anything was lost. Such a float never
// lands on a tie of a narrower format by accident, so rounding it is like rounding the exact sum.
HIPIFY_DEVICE reg odd_sum(double lhs, double rhs) {
  const double total = lhs + rhs, from_rhs = total - lhs;
  const float nearest = float(total);
  const double lost = (total - nearest) + ((lhs - (total - from_rhs)) + (rhs - from_rhs));
  const unsigned held = as<unsigned>(nearest);
  return lost < 0 || lost > 0 ? (held - ((lost < 0) != (total < 0))) | 1 : held;
}

// Other threads may change the rest of the word, which is why the whole word is compared.
template <class Update>
HIPIFY_DEVICE reg update_halves(memory_order wanted, memory_scope reach, reg address, unsigned mask, Update updated) {
  const int skipped = as<unsigned>(address) & 2, shift = 8 * skipped;
  const reg word = displaced(address, -skipped);
  release_fence(wanted, reach);
  unsigned before, found = load<unsigned>(word, relaxed, reach);
  do {
    before = found;
    const unsigned after = (before & ~(mask << shift)) | (as<unsigned>(updated(before >> shift)) & mask) << shift;
    found = atom_cas<unsigned>(relaxed, reach, word, before, after);
  } while (found != before);
  acquire_fence(wanted, reach);
  return before >> shift & mask;
}

}  // namespace detail

// A double has room for either part of a 64-bit integer, but not for the whole.
template <class Word>
HIPIFY_DEVICE reg odd_float(reg source) {
  const Word whole = source, low_part = whole & 0x7fff;
  return detail::odd_sum(double(whole - low_part), double(low_part));
}
template <>
HIPIFY_DEVICE reg odd_float<double>(reg source) { return detail::odd_sum(source, -0.0); }

// The product is exact in a double.
HIPIFY_DEVICE reg fma_bf16x2(reg lhs, reg rhs, reg addend) {
  const auto wide = [](reg half) { return double(as<float>(bf16_to_float(half))); };
  const auto one = [=](reg a, reg b, reg c) { return bf16_from_float(detail::odd_sum(wide(a) * wide(b), wide(c))); };
  return detail::each_half(one, lhs, rhs, addend);
}
HIPIFY_DEVICE reg add_bf16x2(reg lhs, reg rhs) { return fma_bf16x2(lhs, 0x3f803f80, rhs); }
HIPIFY_DEVICE reg sub_bf16x2(reg lhs, reg rhs) { return fma_bf16x2(rhs, 0xbf80bf80, lhs); }
HIPIFY_DEVICE reg mul_bf16x2(reg lhs, reg rhs) { return fma_bf16x2(lhs, rhs, 0x80008000); }

HIPIFY_DEVICE reg neg_halves(reg pair) { return as<unsigned>(pair) ^ 0x80008000; }
HIPIFY_DEVICE reg abs_halves(reg pair) { return as<unsigned>(pair) & 0x7fff7fff; }

HIPIFY_DEVICE reg flush_f16x2(reg pair) {
  return detail::each_half([](unsigned half) { return half & 0x7c00 ? half : half & 0x8000; }, pair);
}
HIPIFY_DEVICE reg sat_f16x2(reg pair) {
  return detail::each_half([](reg half) { return f16_from_float(float_sat(f16_to_float(half))); }, pair);
}

// Without `.NaN`, a NaN gives way to the other operand.
#define HIPIFY_DEFINE_EXTREME(name, narrow)                                                                \
  HIPIFY_DEVICE reg name##_nan_##narrow##x2(reg lhs, reg rhs) {                                            \
    const auto one = [](reg a, reg b) {                                                                    \
      return narrow##_from_float(float_##name##_nan(narrow##_to_float(a), narrow##_to_float(b)));          \
    };                                                                                                     \
    return detail::each_half(one, lhs, rhs);                                                               \
  }                                                                                                        \
  HIPIFY_DEVICE reg name##_##narrow##x2(reg lhs, reg rhs) {                                                \
    const auto number = [](reg half, reg other) { return compare_##narrow(is_nan, half, half) ? other : half; }; \
    return name##_nan_##narrow##x2(detail::each_half(number, lhs, rhs), detail::each_half(number, rhs, lhs)); \
  }

#define HIPIFY_DEFINE_HALVES(narrow)                                                                       \
  HIPIFY_DEVICE bool compare_##narrow(comparison holds_for, reg lhs, reg rhs) {                            \
    return compare<float>(holds_for, narrow##_to_float(lhs), narrow##_to_float(rhs));                      \
  }                                                                                                        \
  HIPIFY_DEVICE reg set_##narrow##x2(unsigned if_true, comparison holds_for, reg lhs, reg rhs) {           \
    const auto one = [=](reg a, reg b) { return compare_##narrow(holds_for, a, b) ? if_true : 0; };        \
    return detail::each_half(one, lhs, rhs);                                                               \
  }                                                                                                        \
  HIPIFY_DEFINE_EXTREME(min, narrow)                                                                       \
  HIPIFY_DEFINE_EXTREME(max, narrow)                                                                       \
  HIPIFY_DEVICE reg relu_##narrow##x2(reg pair) { return max_nan_##narrow##x2(pair, 0); }                  \
  HIPIFY_DEVICE reg narrow##_rn(reg source) { return narrow##_from_float(source); }                        \
  HIPIFY_DEVICE reg narrow##_rz(reg source) {                                                              \
    const unsigned nearest = narrow##_from_float(source);                                                  \
    return nearest - (::fabsf(as<float>(narrow##_to_float(nearest))) > ::fabsf(as<float>(source)));        \
  }                                                                                                        \
  HIPIFY_DEVICE reg narrow##x2_rn(reg high, reg low) { return pack<unsigned short>(narrow##_rn(low), narrow##_rn(high)); } \
  HIPIFY_DEVICE reg narrow##x2_rz(reg high, reg low) { return pack<unsigned short>(narrow##_rz(low), narrow##_rz(high)); } \
  HIPIFY_DEVICE reg atom_add_##narrow(memory_order wanted, memory_scope reach, reg address, reg addend) {  \
    return detail::update_halves(wanted, reach, address, 0xffff, [=](reg held) { return add_##narrow##x2(held, addend); }); \
  }                                                                                                        \
  HIPIFY_DEVICE reg atom_add_##narrow##x2(memory_order wanted, memory_scope reach, reg address, reg addend) { \
    return detail::update_halves(wanted, reach, address, ~0u, [=](reg held) { return add_##narrow##x2(held, addend); }); \
  }
HIPIFY_DEFINE_HALVES(f16)
HIPIFY_DEFINE_HALVES(bf16)
#undef HIPIFY_DEFINE_HALVES
#undef HIPIFY_DEFINE_EXTREME

}  // namespace ptx
}  // namespace hipify
#endif

#endif
