// libcu++'s complex. HIP's compiler makes the standard's work in device code, but CUDA's is aligned
// to its whole size, which decides the layout of a struct that holds one.
#ifndef HIPIFY_COMPAT_LIBCXX_COMPLEX_H
#define HIPIFY_COMPAT_LIBCXX_COMPLEX_H

#include "libcxx.h"

#ifdef HIPIFY_REAL_LIBCXX
#include <cuda/std/complex>
#else
#include <complex>

namespace cuda {
namespace std {

template <class Real>
struct alignas(2 * sizeof(Real)) complex : ::std::complex<Real> {
  using plain = ::std::complex<Real>;
  HIPIFY_HOST_DEVICE constexpr complex(Real real = Real(), Real imaginary = Real()) : plain(real, imaginary) {}
  template <class Other>
  HIPIFY_HOST_DEVICE constexpr complex(const ::std::complex<Other>& given) : plain(Real(given.real()), Real(given.imag())) {}

#define HIPIFY_DEFINE_OPERATOR(sign)                                                                                  \
  friend HIPIFY_HOST_DEVICE complex operator sign(const complex& lhs, const complex& rhs) { return plain(lhs) sign plain(rhs); } \
  friend HIPIFY_HOST_DEVICE complex operator sign(const complex& lhs, const Real& rhs) { return plain(lhs) sign rhs; } \
  friend HIPIFY_HOST_DEVICE complex operator sign(const Real& lhs, const complex& rhs) { return lhs sign plain(rhs); } \
  friend HIPIFY_HOST_DEVICE complex operator sign(const complex& lhs, const plain& rhs) { return plain(lhs) sign rhs; } \
  friend HIPIFY_HOST_DEVICE complex operator sign(const plain& lhs, const complex& rhs) { return lhs sign plain(rhs); }
  HIPIFY_DEFINE_OPERATOR(+)
  HIPIFY_DEFINE_OPERATOR(-)
  HIPIFY_DEFINE_OPERATOR(*)
  HIPIFY_DEFINE_OPERATOR(/)
#undef HIPIFY_DEFINE_OPERATOR
  HIPIFY_HOST_DEVICE constexpr complex operator-() const { return {-this->real(), -this->imag()}; }
};

}  // namespace std
}  // namespace cuda
#endif

#endif
