// cuSOLVER's calls with 64-bit sizes and a data type, on hipSOLVER's typed ones. A size beyond an int,
// or a mix of precisions, gives HIPSOLVER_STATUS_NOT_SUPPORTED. No workspace on the host is needed.
#ifndef HIPIFY_COMPAT_SOLVER_H
#define HIPIFY_COMPAT_SOLVER_H

#include "blas_header.h"

#include <hipsolver/hipsolver.h>
#include <limits.h>

#include <initializer_list>

// Under aliases every file that includes cuSOLVER reads this, and one in C++11 can still use the rest.
#if __cplusplus >= 201402L
namespace hipify {
namespace solver {

using status = hipsolverStatus_t;
using handle = hipsolverDnHandle_t;
using params = hipsolverDnParams_t;
constexpr status success = HIPSOLVER_STATUS_SUCCESS;

#define HIPIFY_SOLVER_ROUTINE(name, twin)                                                                     \
  template <class... Arguments> static status name(Arguments... all) { return hipsolverDn##twin(all...); }    \
  template <class... Arguments> static status name##_size(Arguments... all) { return hipsolverDn##twin##_bufferSize(all...); }
#define HIPIFY_SOLVER_TYPE(name, Letter, symmetric, Element, Real)   \
  struct name {                                                      \
    using number = Element;                                          \
    using real = Real;                                               \
    HIPIFY_SOLVER_ROUTINE(gesvd, Letter##gesvd)                      \
    HIPIFY_SOLVER_ROUTINE(gesvdj, Letter##gesvdj)                    \
    HIPIFY_SOLVER_ROUTINE(evd, Letter##symmetric##evd)               \
    HIPIFY_SOLVER_ROUTINE(evdx, Letter##symmetric##evdx)             \
    HIPIFY_SOLVER_ROUTINE(evj_batched, Letter##symmetric##evjBatched) \
  };
HIPIFY_SOLVER_TYPE(floats, S, sy, float, float)
HIPIFY_SOLVER_TYPE(doubles, D, sy, double, double)
HIPIFY_SOLVER_TYPE(complex_floats, C, he, hipFloatComplex, float)
HIPIFY_SOLVER_TYPE(complex_doubles, Z, he, hipDoubleComplex, double)
#undef HIPIFY_SOLVER_TYPE
#undef HIPIFY_SOLVER_ROUTINE

// Calls `run` with the routines for the type that all the matrices have.
template <class Run>
status typed(std::initializer_list<hipDataType> matrices, hipDataType values, std::initializer_list<int64_t> sizes, Run run) {
  const hipDataType type = *matrices.begin();
  bool is_served = values == (type == HIP_R_32F || type == HIP_C_32F ? HIP_R_32F : HIP_R_64F);
  for (hipDataType other : matrices) is_served &= other == type;
  for (int64_t size : sizes) is_served &= size == int(size);
  if (is_served && type == HIP_R_32F) return run(floats());
  if (is_served && type == HIP_R_64F) return run(doubles());
  if (is_served && type == HIP_C_32F) return run(complex_floats());
  if (is_served && type == HIP_C_64F) return run(complex_doubles());
  return HIPSOLVER_STATUS_NOT_SUPPORTED;
}

// A pointer that has whichever type the routine asks for.
struct untyped {
  const void* address;
  template <class Element>
  operator Element*() const { return static_cast<Element*>(const_cast<void*>(address)); }
};

// hipSOLVER counts a workspace in elements.
template <class Type>
int elements(Type, size_t bytes) {
  const size_t count = bytes / sizeof(typename Type::number);
  return count < INT_MAX ? int(count) : INT_MAX;
}
template <class Type>
status in_bytes(Type, status outcome, const int* count, size_t* on_device, size_t* on_host) {
  if (outcome == success) *on_device = *count * sizeof(typename Type::number), *on_host = 0;
  return outcome;
}

// The settings of a Jacobi method. Its defaults sort the values, and stop at the machine's precision.
template <class Settings, class Run>
status with_defaults(status (*create)(Settings*), status (*destroy)(Settings), Run run) {
  Settings settings;
  status outcome = create(&settings);
  if (outcome == success) outcome = run(settings), destroy(settings);
  return outcome;
}

inline status gesvd_size(handle own, params, signed char, signed char, int64_t m, int64_t n, hipDataType a_type, const void*,
                         int64_t lda, hipDataType s_type, const void*, hipDataType u_type, const void*, int64_t ldu,
                         hipDataType v_type, const void*, int64_t ldv, hipDataType compute, size_t* on_device, size_t* on_host) {
  return typed({a_type, u_type, v_type, compute}, s_type, {m, n, lda, ldu, ldv}, [&](auto type) {
    int count = 0;
    return in_bytes(type, type.gesvd_size(own, int(m), int(n), &count), &count, on_device, on_host);
  });
}
inline status gesvd(handle own, params, signed char u_job, signed char v_job, int64_t m, int64_t n, hipDataType a_type, void* a,
                    int64_t lda, hipDataType s_type, void* s, hipDataType u_type, void* u, int64_t ldu, hipDataType v_type,
                    void* v, int64_t ldv, hipDataType compute, void* work, size_t bytes, void*, size_t, int* info) {
  return typed({a_type, u_type, v_type, compute}, s_type, {m, n, lda, ldu, ldv}, [&](auto type) {
    return type.gesvd(own, u_job, v_job, int(m), int(n), untyped{a}, int(lda), untyped{s}, untyped{u}, int(ldu), untyped{v},
                      int(ldv), untyped{work}, elements(type, bytes), nullptr, info);
  });
}

// cuSOLVER's polar method and Jacobi's give the same factors. Only the first perturbs the matrix.
inline status gesvdp_size(handle own, params, hipsolverEigMode_t job, int is_thin, int64_t m, int64_t n, hipDataType a_type,
                          const void* a, int64_t lda, hipDataType s_type, const void* s, hipDataType u_type, const void* u,
                          int64_t ldu, hipDataType v_type, const void* v, int64_t ldv, hipDataType compute, size_t* on_device,
                          size_t* on_host) {
  return typed({a_type, u_type, v_type, compute}, s_type, {m, n, lda, ldu, ldv}, [&](auto type) {
    return with_defaults(hipsolverDnCreateGesvdjInfo, hipsolverDnDestroyGesvdjInfo, [&](hipsolverGesvdjInfo_t settings) {
      int count = 0;
      const status outcome = type.gesvdj_size(own, job, is_thin, int(m), int(n), untyped{a}, int(lda), untyped{s}, untyped{u},
                                              int(ldu), untyped{v}, int(ldv), &count, settings);
      return in_bytes(type, outcome, &count, on_device, on_host);
    });
  });
}
inline status gesvdp(handle own, params, hipsolverEigMode_t job, int is_thin, int64_t m, int64_t n, hipDataType a_type, void* a,
                     int64_t lda, hipDataType s_type, void* s, hipDataType u_type, void* u, int64_t ldu, hipDataType v_type,
                     void* v, int64_t ldv, hipDataType compute, void* work, size_t bytes, void*, size_t, int* info,
                     double* perturbation) {
  if (perturbation) *perturbation = 0;
  return typed({a_type, u_type, v_type, compute}, s_type, {m, n, lda, ldu, ldv}, [&](auto type) {
    return with_defaults(hipsolverDnCreateGesvdjInfo, hipsolverDnDestroyGesvdjInfo, [&](hipsolverGesvdjInfo_t settings) {
      return type.gesvdj(own, job, is_thin, int(m), int(n), untyped{a}, int(lda), untyped{s}, untyped{u}, int(ldu), untyped{v},
                         int(ldv), untyped{work}, elements(type, bytes), info, settings);
    });
  });
}

inline status syevd_size(handle own, params, hipsolverEigMode_t job, hipblasFillMode_t triangle, int64_t n, hipDataType a_type,
                         const void* a, int64_t lda, hipDataType w_type, const void* w, hipDataType compute, size_t* on_device,
                         size_t* on_host) {
  return typed({a_type, compute}, w_type, {n, lda}, [&](auto type) {
    int count = 0;
    return in_bytes(type, type.evd_size(own, job, triangle, int(n), untyped{a}, int(lda), untyped{w}, &count), &count, on_device, on_host);
  });
}
inline status syevd(handle own, params, hipsolverEigMode_t job, hipblasFillMode_t triangle, int64_t n, hipDataType a_type, void* a,
                    int64_t lda, hipDataType w_type, void* w, hipDataType compute, void* work, size_t bytes, void*, size_t,
                    int* info) {
  return typed({a_type, compute}, w_type, {n, lda}, [&](auto type) {
    return type.evd(own, job, triangle, int(n), untyped{a}, int(lda), untyped{w}, untyped{work}, elements(type, bytes), info);
  });
}

inline status syev_batched_size(handle own, params, hipsolverEigMode_t job, hipblasFillMode_t triangle, int64_t n,
                                hipDataType a_type, const void* a, int64_t lda, hipDataType w_type, const void* w,
                                hipDataType compute, size_t* on_device, size_t* on_host, int64_t batch) {
  return typed({a_type, compute}, w_type, {n, lda, batch}, [&](auto type) {
    return with_defaults(hipsolverDnCreateSyevjInfo, hipsolverDnDestroySyevjInfo, [&](hipsolverSyevjInfo_t settings) {
      int count = 0;
      const status outcome =
          type.evj_batched_size(own, job, triangle, int(n), untyped{a}, int(lda), untyped{w}, &count, settings, int(batch));
      return in_bytes(type, outcome, &count, on_device, on_host);
    });
  });
}
inline status syev_batched(handle own, params, hipsolverEigMode_t job, hipblasFillMode_t triangle, int64_t n, hipDataType a_type,
                           void* a, int64_t lda, hipDataType w_type, void* w, hipDataType compute, void* work, size_t bytes,
                           void*, size_t, int* info, int64_t batch) {
  return typed({a_type, compute}, w_type, {n, lda, batch}, [&](auto type) {
    return with_defaults(hipsolverDnCreateSyevjInfo, hipsolverDnDestroySyevjInfo, [&](hipsolverSyevjInfo_t settings) {
      return type.evj_batched(own, job, triangle, int(n), untyped{a}, int(lda), untyped{w}, untyped{work},
                              elements(type, bytes), info, settings, int(batch));
    });
  });
}

// The bounds are read only for a range of values, and the count is known when the call returns.
template <class Type>
typename Type::real bound(Type, hipsolverEigRange_t range, const void* given) {
  return range == HIPSOLVER_EIG_RANGE_V ? *static_cast<const typename Type::real*>(given) : 0;
}
inline status syevdx_size(handle own, params, hipsolverEigMode_t job, hipsolverEigRange_t range, hipblasFillMode_t triangle,
                          int64_t n, hipDataType a_type, const void* a, int64_t lda, void* low, void* high, int64_t first,
                          int64_t last, int64_t*, hipDataType w_type, const void* w, hipDataType compute, size_t* on_device,
                          size_t* on_host) {
  return typed({a_type, compute}, w_type, {n, lda, first, last}, [&](auto type) {
    int count = 0, found = 0;
    const status outcome = type.evdx_size(own, job, range, triangle, int(n), untyped{a}, int(lda), bound(type, range, low),
                                          bound(type, range, high), int(first), int(last), &found, untyped{w}, &count);
    return in_bytes(type, outcome, &count, on_device, on_host);
  });
}
inline status syevdx(handle own, params, hipsolverEigMode_t job, hipsolverEigRange_t range, hipblasFillMode_t triangle, int64_t n,
                     hipDataType a_type, void* a, int64_t lda, void* low, void* high, int64_t first, int64_t last,
                     int64_t* how_many, hipDataType w_type, void* w, hipDataType compute, void* work, size_t bytes, void*,
                     size_t, int* info) {
  return typed({a_type, compute}, w_type, {n, lda, first, last}, [&](auto type) {
    int found = 0;
    const status outcome = type.evdx(own, job, range, triangle, int(n), untyped{a}, int(lda), bound(type, range, low),
                                     bound(type, range, high), int(first), int(last), &found, untyped{w}, untyped{work},
                                     elements(type, bytes), info);
    if (outcome == success) *how_many = found;
    return outcome;
  });
}

}  // namespace solver
}  // namespace hipify
#endif

#endif
