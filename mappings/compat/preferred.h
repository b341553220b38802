// HIP brings overloads that CUDA does not, such as operators on vectors. One that the project
// declares with this mark wins over HIP's, which may mean something else.
#ifndef HIPIFY_COMPAT_PREFERRED_H
#define HIPIFY_COMPAT_PREFERRED_H

#if defined(__clang__) && !defined(__CUDACC__)
#pragma clang diagnostic ignored "-Wgcc-compat"
#define HIPIFY_PREFERRED __attribute__((enable_if(true, "")))

#ifdef __HIP__
#include <hip/hip_runtime.h>

#include <type_traits>

namespace hipify {
// What a project's operator for vectors of `Element` takes in place of `Scalar`.
template <class Element, class Scalar>
using scalar_for = typename std::enable_if<
    std::is_arithmetic<Scalar>::value,
    typename std::conditional<std::is_integral<Element>::value && !std::is_integral<Scalar>::value,
                              float, Element>::type>::type;
}  // namespace hipify

// For `v * 2`, HIP's template is a better match than the project's `operator*(float3, float)`.
// These pass such a scalar on to the project's, in braces, from which no template can deduce.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wbraced-scalar-init"
#define HIPIFY_PASS(op, parameters, ...)                                                          \
  HIPIFY_PREFERRED __host__ __device__ auto operator op parameters                                \
      ->decltype(operator op(__VA_ARGS__)) { return operator op(__VA_ARGS__); }
// HIP's compound operators are members, which only a function for the very type can rival.
#define HIPIFY_PASS_COMPOUND(op, T, n)                                                            \
  template <class Scalar>                                                                         \
  HIPIFY_PASS(op, (HIP_vector_type<T, n>& v, Scalar s), v, {hipify::scalar_for<T, Scalar>(s)})
#define HIPIFY_PASS_WIDTHS(op, T)                                                                 \
  HIPIFY_PASS_COMPOUND(op, T, 2) HIPIFY_PASS_COMPOUND(op, T, 3) HIPIFY_PASS_COMPOUND(op, T, 4)
#define HIPIFY_PASS_SCALARS(op, compound)                                                         \
  template <class T, unsigned n, class Scalar>                                                    \
  HIPIFY_PASS(op, (const HIP_vector_type<T, n>& v, Scalar s), v, {hipify::scalar_for<T, Scalar>(s)})\
  template <class T, unsigned n, class Scalar>                                                    \
  HIPIFY_PASS(op, (Scalar s, const HIP_vector_type<T, n>& v), {hipify::scalar_for<T, Scalar>(s)}, v)\
  HIPIFY_PASS_WIDTHS(compound, int) HIPIFY_PASS_WIDTHS(compound, unsigned)                        \
  HIPIFY_PASS_WIDTHS(compound, float) HIPIFY_PASS_WIDTHS(compound, double)
HIPIFY_PASS_SCALARS(+, +=)
HIPIFY_PASS_SCALARS(-, -=)
HIPIFY_PASS_SCALARS(*, *=)
HIPIFY_PASS_SCALARS(/, /=)
#pragma clang diagnostic pop
#endif

#else
#define HIPIFY_PREFERRED
#endif

#endif
