// Arithmetic that rounds towards zero, down or up, which HIP lacks. Each operation rounds to
// nearest, finds the exact sign of its error, and steps to the neighbour if that is the wrong side.
#ifndef HIPIFY_COMPAT_ROUNDING_DIRECTED_H
#define HIPIFY_COMPAT_ROUNDING_DIRECTED_H

#include "rounding_step.h"

#include <type_traits>

namespace hipify {

#ifndef HIPIFY_NVIDIA
namespace numeric {

HIPIFY_HOST_DEVICE float fused(float left, float right, float addend) {
  return __builtin_fmaf(left, right, addend);
}
HIPIFY_HOST_DEVICE double fused(double left, double right, double addend) {
  return __builtin_fma(left, right, addend);
}
HIPIFY_HOST_DEVICE float nearest_root(float value) { return __builtin_sqrtf(value); }
HIPIFY_HOST_DEVICE double nearest_root(double value) { return __builtin_sqrt(value); }

// Zeros, infinities and NaNs make a product, quotient or root exact.
template <class Real>
HIPIFY_HOST_DEVICE bool is_ordinary(Real value) {
  return value != 0 && __builtin_isfinite(value);
}

template <class Real>
HIPIFY_HOST_DEVICE Real directed(mode direction, Real nearest, int error) {
  using Bits = std::conditional_t<sizeof(Real) == 4, unsigned, unsigned long long>;
  return stepped<Bits>(direction, nearest, error);
}

// The sign of left * right - other. A difference that underflows still leaves its sign on the zero.
template <class Real>
HIPIFY_HOST_DEVICE int compare_product(Real left, Real right, Real other) {
  return int(bool(__builtin_signbit(fused(-left, right, other)))) -
         int(bool(__builtin_signbit(fused(left, right, -other))));
}

template <class Real>
HIPIFY_HOST_DEVICE Real sum_error(Real left, Real right, Real nearest) {
  HIPIFY_UNFUSED
  const bool left_leads = (left < 0 ? -left : left) > (right < 0 ? -right : right);
  return left_leads ? (left - nearest) + right : (right - nearest) + left;
}

template <class Real>
HIPIFY_HOST_DEVICE Real sum(mode direction, Real left, Real right) {
  HIPIFY_UNFUSED
  const Real nearest = left + right;
  // Opposites cancel to -0 when rounding down.
  if (nearest == 0 && direction == mode::rd) return (__builtin_signbit(left) ? left : right) * 0;
  return directed(direction, nearest, sign_of(sum_error(left, right, nearest)));
}

template <class Real>
HIPIFY_HOST_DEVICE Real product(mode direction, Real left, Real right) {
  HIPIFY_UNFUSED
  const Real nearest = left * right;
  if (!is_ordinary(left) || !is_ordinary(right)) return nearest;
  return directed(direction, nearest, compare_product(left, right, nearest));
}

template <class Real>
HIPIFY_HOST_DEVICE Real quotient(mode direction, Real left, Real right) {
  const Real nearest = left / right;
  if (!is_ordinary(left) || !is_ordinary(right)) return nearest;
  return directed(direction, nearest, -sign_of(right) * compare_product(nearest, right, left));
}

template <class Real>
HIPIFY_HOST_DEVICE Real root(mode direction, Real value) {
  const Real nearest = nearest_root(value);
  if (!is_ordinary(nearest)) return nearest;
  return directed(direction, nearest, -compare_product(nearest, nearest, value));
}

// The sign of left * right + addend - nearest, for ordinary operands. Scaling the product to about
// 1 rules out underflow, and sums that keep their errors then lose nothing.
HIPIFY_HOST_DEVICE int multiply_add_error(double left, double right, double addend, double nearest) {
  HIPIFY_UNFUSED
  if (!__builtin_isfinite(nearest)) return -sign_of(nearest);
  int left_exponent, right_exponent, addend_exponent;
  left = __builtin_frexp(left, &left_exponent);
  right = __builtin_frexp(right, &right_exponent);
  addend = __builtin_frexp(addend, &addend_exponent);
  const int scale = left_exponent + right_exponent;
  const int lead = addend_exponent - scale;
  constexpr int negligible = 200;  // Past this many bits, only a term's sign matters.
  if (lead > negligible) return sign_of(left * right);
  double terms[] = {fused(left, right, -(left * right)), left * right,
                    __builtin_ldexp(addend, lead < -negligible ? -negligible : lead),
                    -__builtin_ldexp(nearest, -scale)};
  for (int next = 2; next < 4; ++next) {
    for (int lower = 0; lower < next; ++lower) {
      const double total = terms[next] + terms[lower];
      terms[lower] = sum_error(terms[next], terms[lower], total);
      terms[next] = total;
    }
  }
  int error = 0;
  for (const double term : terms) error = term != 0 ? sign_of(term) : error;
  return error;
}

template <class Real>
HIPIFY_HOST_DEVICE Real multiply_add(mode direction, Real left, Real right, Real addend) {
  HIPIFY_UNFUSED
  if (!is_ordinary(left) || !is_ordinary(right)) return sum(direction, left * right, addend);
  if (addend == 0) return product(direction, left, right);
  const Real nearest = fused(left, right, addend);
  if (!is_ordinary(addend)) return nearest;
  const int error = multiply_add_error(left, right, addend, nearest);
  if (nearest == 0 && error == 0 && direction == mode::rd) return -Real(0);
  return directed(direction, nearest, error);
}

}  // namespace numeric
#endif

#define HIPIFY_DIRECTED(suffix, Real, prefix, fma_name)                                    \
  HIPIFY_INTRINSIC(Real, prefix##add_##suffix, (Real left, Real right),                    \
                   numeric::sum(numeric::mode::suffix, left, right))                       \
  HIPIFY_INTRINSIC(Real, prefix##sub_##suffix, (Real left, Real right),                    \
                   numeric::sum(numeric::mode::suffix, left, -right))                      \
  HIPIFY_INTRINSIC(Real, prefix##mul_##suffix, (Real left, Real right),                    \
                   numeric::product(numeric::mode::suffix, left, right))                   \
  HIPIFY_INTRINSIC(Real, prefix##div_##suffix, (Real left, Real right),                    \
                   numeric::quotient(numeric::mode::suffix, left, right))                  \
  HIPIFY_INTRINSIC(Real, prefix##rcp_##suffix, (Real value),                               \
                   numeric::quotient(numeric::mode::suffix, Real(1), value))               \
  HIPIFY_INTRINSIC(Real, prefix##sqrt_##suffix, (Real value),                              \
                   numeric::root(numeric::mode::suffix, value))                            \
  HIPIFY_INTRINSIC(Real, fma_name##suffix, (Real left, Real right, Real addend),           \
                   numeric::multiply_add(numeric::mode::suffix, left, right, addend))
HIPIFY_DIRECTED(rz, float, f, fmaf_)
HIPIFY_DIRECTED(rd, float, f, fmaf_)
HIPIFY_DIRECTED(ru, float, f, fmaf_)
HIPIFY_DIRECTED(rz, double, d, fma_)
HIPIFY_DIRECTED(rd, double, d, fma_)
HIPIFY_DIRECTED(ru, double, d, fma_)
#undef HIPIFY_DIRECTED

}  // namespace hipify

#endif
