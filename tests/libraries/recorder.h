// Stands in for ROCm's libraries. Each call is checked against the real declaration, and written down.
// hipify: off
#pragma once
#define HIPBLAS_V2 1
#define HIPBLAS_USE_HIP_HALF 1
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>
#include <hipblaslt/hipblaslt.h>
#include <hipfft/hipfft.h>
#include <hipsolver/hipsolver.h>
#include <hipsparse/hipsparse.h>
#include <rocm_smi/rocm_smi.h>
#include <roctracer/roctx.h>

#include <sstream>
#include <type_traits>

inline std::ostringstream calls;
// What the library stores through each pointer to a number or to a handle.
inline long long answer = 7;

// A test passes small numbers as addresses. A real one is written as `&`.
template <class Value>
void write_down(Value value) {
  if constexpr (std::is_pointer_v<Value>) {
    using Target = std::remove_pointer_t<Value>;
    if ((size_t)value < 1 << 16) return void(calls << (size_t)value);
    calls << '&';
    if constexpr ((std::is_integral_v<Target> || std::is_pointer_v<Target>) && !std::is_const_v<Target>) *value = (Target)answer;
  } else if constexpr (std::is_enum_v<Value>) {
    calls << (long long)value;
  } else {
    calls << +value;
  }
}

template <class Function>
struct Recorder;
template <class Result, class... Parameters>
struct Recorder<Result(Parameters...)> {
  const char* name;
  Result operator()(Parameters... all) const {
    const char* joint = "";
    calls << name << '(';
    ((calls << joint, write_down(all), joint = " "), ...);
    calls << ')';
    return Result();
  }
};
#define RECORDED(name) (Recorder<decltype(name)>{#name})

#define hipDeviceSynchronize RECORDED(hipDeviceSynchronize)
#define hipDeviceSetLimit RECORDED(hipDeviceSetLimit)
#define hipDeviceGetLimit RECORDED(hipDeviceGetLimit)
#define hipDeviceGetAttribute RECORDED(hipDeviceGetAttribute)
#define hipGetDevice RECORDED(hipGetDevice)
#define hipSetDevice RECORDED(hipSetDevice)
#define hipSetDeviceFlags RECORDED(hipSetDeviceFlags)
#define hipModuleLaunchKernel RECORDED(hipModuleLaunchKernel)
#define hipModuleLaunchCooperativeKernel RECORDED(hipModuleLaunchCooperativeKernel)
#define hipRuntimeGetVersion RECORDED(hipRuntimeGetVersion)
#define hipFreeAsync RECORDED(hipFreeAsync)
#define hipMemcpyDtoD RECORDED(hipMemcpyDtoD)
#define hipMemcpyDtoDAsync RECORDED(hipMemcpyDtoDAsync)
#define hipMemcpy3D(box) (calls << (box)->extent.width << ' ' << (box)->dstPos.y << ' ' << (box)->kind, hipSuccess)
#define hipGraphAddMemsetNode RECORDED(hipGraphAddMemsetNode)
#define hipGraphExecMemsetNodeSetParams RECORDED(hipGraphExecMemsetNodeSetParams)
#define hipGetProcAddress RECORDED(hipGetProcAddress)
#define hipblasCgemm_v2 RECORDED(hipblasCgemm_v2)
#define hipblasCherk_v2 RECORDED(hipblasCherk_v2)
#define hipblasCsyrk_v2 RECORDED(hipblasCsyrk_v2)
#define hipblasDcopy RECORDED(hipblasDcopy)
#define hipblasGemmBatchedEx_v2 RECORDED(hipblasGemmBatchedEx_v2)
#define hipblasLtMatmul RECORDED(hipblasLtMatmul)
#define hipblasLtMatmulDescSetAttribute RECORDED(hipblasLtMatmulDescSetAttribute)
#define hipblasLtMatrixLayoutCreate RECORDED(hipblasLtMatrixLayoutCreate)
#define hipfftGetProperty RECORDED(hipfftGetProperty)
#define hipsolverDnDDgesv RECORDED(hipsolverDnDDgesv)
#define hipsolverDnDgesvd RECORDED(hipsolverDnDgesvd)
#define hipsolverDnDgesvdj RECORDED(hipsolverDnDgesvdj)
#define hipsolverDnZheevd RECORDED(hipsolverDnZheevd)
#define hipsolverDnZheevd_bufferSize RECORDED(hipsolverDnZheevd_bufferSize)
#define hipsolverDnSsyevdx RECORDED(hipsolverDnSsyevdx)
#define hipsolverDnSsyevjBatched RECORDED(hipsolverDnSsyevjBatched)
#define hipsparseSpSM_solve RECORDED(hipsparseSpSM_solve)
#define hipsparseScsr2gebsr_bufferSize RECORDED(hipsparseScsr2gebsr_bufferSize)
#define hipsparseDgebsr2gebsc_bufferSize RECORDED(hipsparseDgebsr2gebsc_bufferSize)
// The port looks this one up by its name, as it would a profiler's.
extern "C" int roctxRangePop() { return calls << "roctxRangePop()", 0; }
#define rsmi_num_monitor_devices RECORDED(rsmi_num_monitor_devices)
#define rsmi_dev_temp_metric_get RECORDED(rsmi_dev_temp_metric_get)
#define rsmi_dev_power_get RECORDED(rsmi_dev_power_get)
#define rsmi_dev_memory_total_get RECORDED(rsmi_dev_memory_total_get)
#define rsmi_dev_memory_usage_get RECORDED(rsmi_dev_memory_usage_get)
#define rsmi_dev_busy_percent_get RECORDED(rsmi_dev_busy_percent_get)
#define rsmi_dev_gpu_metrics_info_get(gpu, all) ((all)->indep_throttle_status = 1ull << 36, RSMI_STATUS_SUCCESS)
#define rsmi_init RECORDED(rsmi_init)
#define rsmi_dev_power_cap_get RECORDED(rsmi_dev_power_cap_get)
#define rsmi_dev_unique_id_get RECORDED(rsmi_dev_unique_id_get)
#define rsmi_dev_pci_id_get RECORDED(rsmi_dev_pci_id_get)
#define rsmi_dev_id_get RECORDED(rsmi_dev_id_get)
#define rsmi_dev_vendor_id_get RECORDED(rsmi_dev_vendor_id_get)
#define rsmi_dev_subsystem_id_get RECORDED(rsmi_dev_subsystem_id_get)
#define rsmi_dev_subsystem_vendor_id_get RECORDED(rsmi_dev_subsystem_vendor_id_get)
#define rsmi_dev_energy_count_get(gpu, steps, step, when) (*(steps) = answer, *(step) = 2, RSMI_STATUS_SUCCESS)

// The helpers take the addresses of these, so they are functions.
#define DEFINE_RECORDED(name, Parameter) \
  extern "C" inline decltype(name(nullptr)) name(Parameter given) { return RECORDED(name)(given); }
DEFINE_RECORDED(hipblasLtMatrixLayoutDestroy, hipblasLtMatrixLayout_t)
DEFINE_RECORDED(hipsolverDnCreateGesvdjInfo, hipsolverGesvdjInfo_t*)
DEFINE_RECORDED(hipsolverDnDestroyGesvdjInfo, hipsolverGesvdjInfo_t)
DEFINE_RECORDED(hipsolverDnCreateSyevjInfo, hipsolverSyevjInfo_t*)
DEFINE_RECORDED(hipsolverDnDestroySyevjInfo, hipsolverSyevjInfo_t)
