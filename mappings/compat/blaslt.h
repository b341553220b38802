// What cuBLASLt has beyond hipBLASLt: descriptors on the stack, attributes that only tune, and
// algorithms that a program puts together. For the last, hipBLASLt's own choice is taken.
#ifndef HIPIFY_COMPAT_BLASLT_H
#define HIPIFY_COMPAT_BLASLT_H

#include "blas_header.h"
#include "library_version.h"

#include <hipblaslt/hipblaslt.h>
#include <string.h>

namespace hipify {
namespace lt {

using status = hipblasStatus_t;
using layout = hipblasLtMatrixLayout_t;
constexpr status success = HIPBLAS_STATUS_SUCCESS;

inline size_t version() { return HIPIFY_CUBLAS_VERSION; }

// hipBLASLt allocates its descriptors. This owns one, and its address stands for that one.
template <class Descriptor, status (*destroy)(Descriptor)>
struct owner {
  Descriptor held;

  struct address {
    owner* whole;
    address(owner* given) : whole(given) {}
    operator owner*() const { return whole; }
    operator Descriptor() const { return whole->held; }
    Descriptor* emptied() const {
      if (whole->held) destroy(whole->held);
      return whole->held = nullptr, &whole->held;
    }
  };

  owner() : held() {}
  owner(const owner&) = delete;
  ~owner() { (&*this).emptied(); }
  address operator&() { return this; }
};
using operation_storage = owner<hipblasLtMatmulDesc_t, hipblasLtMatmulDescDestroy>;
using layout_storage = owner<layout, hipblasLtMatrixLayoutDestroy>;
using preference_storage = owner<hipblasLtMatmulPreference_t, hipblasLtMatmulPreferenceDestroy>;

inline status init_operation(operation_storage::address made, hipblasComputeType_t compute, hipDataType scale) {
  return hipblasLtMatmulDescCreate(made.emptied(), compute, scale);
}
inline status init_layout(layout_storage::address made, hipDataType type, uint64_t rows, uint64_t columns, int64_t ld) {
  return hipblasLtMatrixLayoutCreate(made.emptied(), type, rows, columns, ld);
}
inline status init_preference(preference_storage::address made) { return hipblasLtMatmulPreferenceCreate(made.emptied()); }

constexpr auto operation_hint = HIPBLASLT_MATMUL_DESC_MAX;
constexpr auto scale_type = hipblasLtMatmulDescAttributes_t(HIPBLASLT_MATMUL_DESC_MAX + 1);
constexpr auto preference_hint = HIPBLASLT_MATMUL_PREF_MAX;

// The scale type is fixed when a descriptor is made, and is float for each that lets cuBLASLt choose.
inline status set_operation(hipblasLtMatmulDesc_t operation, hipblasLtMatmulDescAttributes_t attribute, const void* value,
                            size_t bytes) {
  if (attribute != operation_hint && attribute != scale_type)
    return hipblasLtMatmulDescSetAttribute(operation, attribute, value, bytes);
  if (!operation || !value) return HIPBLAS_STATUS_INVALID_VALUE;
  return attribute == scale_type && *static_cast<const int32_t*>(value) != HIP_R_32F ? HIPBLAS_STATUS_NOT_SUPPORTED : success;
}

inline status set_preference(hipblasLtMatmulPreference_t preference, hipblasLtMatmulPreferenceAttributes_t attribute,
                             const void* value, size_t bytes) {
  return attribute == preference_hint ? success : hipblasLtMatmulPreferenceSetAttribute(preference, attribute, value, bytes);
}

// cuBLASLt may emulate a precision to gain speed. hipBLASLt computes in the precision itself.
struct emulation {};
using emulation_handle = emulation*;
inline status init_emulation(emulation_handle made) { return made ? success : HIPBLAS_STATUS_INVALID_VALUE; }
inline status set_emulation(emulation_handle made, int, const void*, size_t) { return init_emulation(made); }

// There is one algorithm to list. It has no options, and leaves the choice to hipBLASLt.
using algorithm = hipblasLtMatmulAlgo_t;
constexpr char any_algorithm[] = "any algorithm";
static_assert(sizeof any_algorithm <= sizeof(algorithm), "the mark fits in an algorithm");

inline status list_algorithms(hipblasLtHandle_t, hipblasComputeType_t, hipDataType, hipDataType, hipDataType, hipDataType,
                              hipDataType, int room, int* numbers, int* count) {
  return room < 1 ? HIPBLAS_STATUS_INVALID_VALUE : (*numbers = 0, *count = 1, success);
}
inline status init_algorithm(hipblasLtHandle_t, hipblasComputeType_t, hipDataType, hipDataType, hipDataType, hipDataType,
                             hipDataType, int, algorithm* made) {
  return memcpy(static_cast<void*>(made), any_algorithm, sizeof any_algorithm), success;
}
inline status set_option(algorithm* made, int, const void*, size_t) { return made ? success : HIPBLAS_STATUS_INVALID_VALUE; }
inline status get_option(const algorithm*, int, void* value, size_t bytes, size_t* written) {
  if (value) memset(value, 0, bytes);
  if (written) *written = value ? bytes : 0;
  return success;
}
inline const algorithm* chosen(const algorithm* given) {
  return given && memcmp(given, any_algorithm, sizeof any_algorithm) != 0 ? given : nullptr;
}

inline status check_algorithm(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t operation, layout a, layout b, layout c, layout d,
                              const algorithm*, hipblasLtMatmulHeuristicResult_t* result) {
  preference_storage usual;
  int found = 0;
  status outcome = init_preference(&usual);
  if (outcome == success) outcome = hipblasLtMatmulAlgoGetHeuristic(handle, operation, a, b, c, d, &usual, 1, result, &found);
  return outcome == success && !found ? HIPBLAS_STATUS_NOT_SUPPORTED : outcome;
}

inline status matmul(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t operation, const void* alpha, const void* a, layout a_layout,
                     const void* b, layout b_layout, const void* beta, const void* c, layout c_layout, void* d, layout d_layout,
                     const algorithm* given, void* workspace, size_t workspace_bytes, hipStream_t stream) {
  return hipblasLtMatmul(handle, operation, alpha, a, a_layout, b, b_layout, beta, c, c_layout, d, d_layout, chosen(given),
                         workspace, workspace_bytes, stream);
}

}  // namespace lt
}  // namespace hipify

#endif
