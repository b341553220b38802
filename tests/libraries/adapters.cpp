// Each call that needs an adapter, with what ROCm must be asked in its place. See recorder.h.
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvml.h>
#include <nvtx3/nvToolsExtCudaRt.h>

#include <cstdio>
#include <sstream>

#ifdef __CUDACC__
std::ostringstream calls;
long long answer;
#endif

// A made-up address or handle of any type.
struct At {
  size_t address;
  template <class Target>
  operator Target*() const { return (Target*)address; }
};

int checks, failures;

void expect(bool holds, const char* wanted, int line) {
  ++checks;
  if (!holds || calls.str() != wanted) ++failures, printf("wrong at line %d: %s\n", line, calls.str().c_str());
  calls.str("");
}
#define EXPECT(holds, wanted) expect(holds, wanted, __LINE__)

void runtime() {
  size_t limit = 1;
  int version = 0;
  void* found;
  EXPECT(!cuCtxSynchronize(), "hipDeviceSynchronize()");
  EXPECT(!cudaProfilerStart() && !cudaCtxResetPersistingL2Cache(), "");
  EXPECT(!cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1) && !cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 1), "");
  EXPECT(!cudaDeviceSetLimit(cudaLimitMallocHeapSize, 9), "hipDeviceSetLimit(2 9)");
  EXPECT(!cudaDeviceGetLimit(&limit, cudaLimitPersistingL2CacheSize) && limit == 0, "");
  EXPECT(!cudaRuntimeGetVersion(&version) && version == CUDART_VERSION, "hipRuntimeGetVersion(&)");
  EXPECT(!cudaDeviceGetAttribute(&version, cudaDevAttrClusterLaunch, 3) && version == 0, "hipDeviceGetAttribute(& 87 3)");
  EXPECT(!cudaFreeAsync(nullptr, At{2}), "");
  EXPECT(!cudaFreeAsync(At{1}, At{2}), "hipFreeAsync(1 2)");
  EXPECT(!cudaGetDriverEntryPoint(At{1}, &found, 0), "hipGetProcAddress(1 & 604 0 0)");

  cudaMemcpy3DPeerParms box = {};
  box.extent.width = 5, box.dstPos.y = 6;
  EXPECT(!cudaMemcpy3DPeer(&box), "5 6 3");

  const CUdeviceptr to = 1, from = 3;
  const CUcontext context = nullptr;
  EXPECT(!cuMemcpyPeer(to, context, from, context, 5), "hipMemcpyDtoD(1 3 5)");
  EXPECT(!cuMemcpyPeerAsync(to, context, from, context, 5, At{6}), "hipMemcpyDtoDAsync(1 3 5 6)");
  int asked = 0;
  const auto next_context = [&] { return ++asked, context; };
  EXPECT(!cuMemcpyPeer(to, next_context(), from, next_context(), 5) && asked == 2, "hipMemcpyDtoD(1 3 5)");
  EXPECT(!cuGraphAddMemsetNode(At{1}, At{2}, At{3}, 4, At{5}, context), "hipGraphAddMemsetNode(1 2 3 4 5)");
  EXPECT(!cuGraphExecMemsetNodeSetParams(At{1}, At{2}, At{3}, context), "hipGraphExecMemsetNodeSetParams(1 2 3)");
  EXPECT(cuFuncSetAttribute(At{1}, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8) == CUDA_ERROR_INVALID_VALUE,
         "hipGetDevice(&)hipDeviceGetAttribute(& 74 7)");
  EXPECT(!cuFuncSetAttribute(At{1}, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, CU_SHAREDMEM_CARVEOUT_MAX_L1), "");

  int evaluated = 0;
  nvtxNameCudaStreamA(At{size_t(++evaluated)}, "copies");
  EXPECT(evaluated == 1 && !nvtxDomainRangePop(nvtxDomainCreateA("own")), "roctxRangePop()");
  nvtxInitialize(nullptr);
  ::nvtxNameOsThreadA(++evaluated, "main");
  EXPECT(evaluated == 2, "");

  cudaStreamAttrValue window;
  window.accessPolicyWindow.num_bytes = 1;
  EXPECT(!cudaStreamGetAttribute(At{1}, cudaStreamAttributeAccessPolicyWindow, &window) && !window.accessPolicyWindow.num_bytes, "");
  EXPECT(!cudaInitDevice(2, 4, 0), "hipGetDevice(&)hipSetDevice(2)hipSetDevice(7)");
  EXPECT(!cudaInitDevice(2, 4, cudaInitDeviceFlagsAreValid), "hipGetDevice(&)hipSetDevice(2)hipSetDeviceFlags(4)hipSetDevice(7)");

  CUlaunchAttribute together = {CU_LAUNCH_ATTRIBUTE_COOPERATIVE};
  const CUlaunchConfig shape = {1, 2, 3, 4, 5, 6, 8, At{9}, &together, 1};
  EXPECT(!cuLaunchKernelEx(&shape, At{10}, At{11}, nullptr), "hipModuleLaunchKernel(10 1 2 3 4 5 6 8 9 11 0)");
  together.value.cooperative = 1;
  EXPECT(!cuLaunchKernelEx(&shape, At{10}, At{11}, nullptr), "hipModuleLaunchCooperativeKernel(10 1 2 3 4 5 6 8 9 11)");
}

void versions_and_loggers() {
  int value = -1;
  EXPECT(!cublasGetVersion(At{1}, &value) && value == 120001, "");
  EXPECT(!cublasGetProperty(PATCH_LEVEL, &value) && value == 1 && !cublasLtGetProperty(MAJOR_VERSION, &value) && value == 12, "");
  EXPECT(!cusolverGetProperty(MINOR_VERSION, &value) && value == 4 && !curandGetProperty(MAJOR_VERSION, &value) && value == 10, "");
  EXPECT(cusparseGetProperty(MAJOR_VERSION, nullptr) == CUSPARSE_STATUS_INVALID_VALUE, "");
  EXPECT(!cublasGetSmCountTarget(At{1}, &value) && value == 0, "");
  EXPECT(!cublasLoggerConfigure(1, 1, 0, nullptr) && !cublasLtLoggerSetFile(stdout), "");
  EXPECT(!cusparseLoggerSetLevel(1) && !cusolverDnLoggerForceDisable(), "");
}

void blas() {
  const cublasHandle_t own = At{1};
  const cublasFillMode_t upper = CUBLAS_FILL_MODE_UPPER, lower = CUBLAS_FILL_MODE_LOWER;
  const cublasOperation_t forms[] = {CUBLAS_OP_N, CUBLAS_OP_T};
  EXPECT(!cublasCgemm3m(own, forms[0], forms[1], 2, 3, 4, At{5}, At{6}, 7, At{8}, 9, At{10}, At{11}, 12),
         "hipblasCgemm_v2(1 111 112 2 3 4 5 6 7 8 9 10 11 12)");
  EXPECT(!cublasCherkEx(own, upper, forms[0], 2, 3, At{4}, At{5}, CUDA_C_32F, 6, At{7}, At{8}, CUDA_C_32F, 9),
         "hipblasCherk_v2(1 121 111 2 3 4 5 6 7 8 9)");
  EXPECT(cublasCsyrkEx(own, upper, forms[0], 2, 3, At{4}, At{5}, CUDA_C_8I, 6, At{7}, At{8}, CUDA_C_32F, 9) ==
             CUBLAS_STATUS_NOT_SUPPORTED, "");
  EXPECT(!cublasDtpttr(own, upper, 2, At{1000}, At{2000}, 5), "hipblasDcopy(1 1 1000 1 2000 1)hipblasDcopy(1 2 1008 1 2040 1)");
  EXPECT(!cublasDtrttp(own, lower, 2, At{2000}, 5, At{1000}), "hipblasDcopy(1 2 2000 1 1000 1)hipblasDcopy(1 1 2048 1 1016 1)");
  const int m[] = {2, 3}, n[] = {4, 5}, k[] = {6, 7}, sizes[] = {3, 1};
  EXPECT(!cublasDgemmGroupedBatched(own, forms, forms, m, n, k, At{100}, At{200}, m, At{300}, n, At{400}, At{500}, k, 2, sizes),
         "hipblasGemmBatchedEx_v2(1 111 111 2 4 6 100 200 1 2 300 1 4 400 500 1 6 3 7 160)"
         "hipblasGemmBatchedEx_v2(1 112 112 3 5 7 108 224 1 3 324 1 5 408 524 1 7 1 7 160)");
  EXPECT(!cublasSetEmulationStrategy(own, CUBLAS_EMULATION_STRATEGY_EAGER) && !cublasSetWorkspace(own, At{2}, 3), "");
}

void blas_lt() {
  {
    cublasLtMatrixLayoutOpaque_t layout = {};
    cublasLtMatmulAlgo_t preset = {}, found = {};
    const auto multiply = [&](const cublasLtMatmulAlgo_t* how) {
      return cublasLtMatmul(At{1}, At{2}, At{3}, At{4}, &layout, At{5}, &layout, At{6}, At{8}, &layout, At{9}, &layout, how, At{10}, 11, At{12});
    };
    const cudaDataType real = CUDA_R_32F;
    EXPECT(!cublasLtMatrixLayoutInit(&layout, real, 2, 3, 4), "hipblasLtMatrixLayoutCreate(& 0 2 3 4)");
    EXPECT(!cublasLtMatmulAlgoInit(At{1}, CUBLAS_COMPUTE_32F, real, real, real, real, real, 10, &preset), "");
    EXPECT(!multiply(&preset), "hipblasLtMatmul(1 2 3 4 7 5 7 6 8 7 9 7 0 10 11 12)");
    EXPECT(!multiply(&found), "hipblasLtMatmul(1 2 3 4 7 5 7 6 8 7 9 7 & 10 11 12)");
  }
  EXPECT(true, "hipblasLtMatrixLayoutDestroy(7)");
  {
    cublasLtMatrixLayoutOpaque_t layout = {};
    cublasLtMatrixLayoutOpaque_t* const pointer = &layout;
    EXPECT(!cublasLtMatrixLayoutInit(pointer, CUDA_R_32F, 2, 3, 4), "hipblasLtMatrixLayoutCreate(& 0 2 3 4)");
  }
  EXPECT(true, "hipblasLtMatrixLayoutDestroy(7)");
  const cudaDataType single = CUDA_R_32F, narrow = CUDA_R_16F;
  EXPECT(!cublasLtMatmulDescSetAttribute(At{1}, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &single, 4), "");
  EXPECT(cublasLtMatmulDescSetAttribute(At{1}, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &narrow, 4) == CUBLAS_STATUS_NOT_SUPPORTED, "");
  EXPECT(!cublasLtMatmulDescSetAttribute(At{1}, CUBLASLT_MATMUL_DESC_FAST_ACCUM, At{2}, 1), "");
  EXPECT(!cublasLtMatmulDescSetAttribute(At{1}, CUBLASLT_MATMUL_DESC_TRANSB, At{2}, 4), "hipblasLtMatmulDescSetAttribute(1 1 2 4)");
}

void solver() {
  const cusolverDnHandle_t own = At{1};
  const cusolverEigMode_t job = CUSOLVER_EIG_MODE_VECTOR;
  const cublasFillMode_t upper = CUBLAS_FILL_MODE_UPPER;
  const cudaDataType s = CUDA_R_32F, d = CUDA_R_64F, z = CUDA_C_64F;
  size_t on_device = 0, on_host = 1;
  EXPECT(!cusolverDnXsyevd_bufferSize(own, nullptr, job, upper, 2, z, At{3}, 4, d, At{5}, z, &on_device, &on_host) &&
             on_device == 7 * 16 && on_host == 0, "hipsolverDnZheevd_bufferSize(1 202 121 2 3 4 5 &)");
  EXPECT(!cusolverDnXsyevd(own, nullptr, job, upper, 2, z, At{3}, 4, d, At{5}, z, At{6}, 160, nullptr, 0, At{8}),
         "hipsolverDnZheevd(1 202 121 2 3 4 5 6 10 8)");
  EXPECT(cusolverDnXsyevd(own, nullptr, job, upper, 1ll << 31, z, At{3}, 4, d, At{5}, z, At{6}, 160, nullptr, 0, At{8}) ==
             CUSOLVER_STATUS_NOT_SUPPORTED, "");
  EXPECT(cusolverDnXsyevd(own, nullptr, job, upper, 2, z, At{3}, 4, s, At{5}, z, At{6}, 160, nullptr, 0, At{8}) ==
             CUSOLVER_STATUS_NOT_SUPPORTED, "");
  float low = 1.5f, high = 2.5f;
  int64_t count = -1;
  EXPECT(!cusolverDnXsyevdx(own, nullptr, job, CUSOLVER_EIG_RANGE_V, upper, 2, s, At{3}, 4, &low, &high, 5, 6, &count, s, At{8}, s,
                            At{9}, 40, nullptr, 0, At{11}) && count == 7,
         "hipsolverDnSsyevdx(1 202 222 121 2 3 4 1.5 2.5 5 6 & 8 9 10 11)");
  EXPECT(!cusolverDnXsyevBatched(own, nullptr, job, upper, 2, s, At{3}, 4, s, At{5}, s, At{6}, 40, nullptr, 0, At{8}, 9),
         "hipsolverDnCreateSyevjInfo(&)hipsolverDnSsyevjBatched(1 202 121 2 3 4 5 6 10 8 7 9)hipsolverDnDestroySyevjInfo(7)");
  EXPECT(!cusolverDnXgesvd(own, nullptr, 'A', 'S', 2, 3, d, At{4}, 5, d, At{6}, d, At{7}, 8, d, At{9}, 10, d, At{11}, 96, nullptr, 0, At{13}),
         "hipsolverDnDgesvd(1 65 83 2 3 4 5 6 7 8 9 10 11 12 0 13)");
  double perturbation = 1;
  EXPECT(!cusolverDnXgesvdp(own, nullptr, job, 1, 2, 3, d, At{4}, 5, d, At{6}, d, At{7}, 8, d, At{9}, 10, d, At{11}, 96, nullptr, 0,
                            At{13}, &perturbation) && perturbation == 0,
         "hipsolverDnCreateGesvdjInfo(&)hipsolverDnDgesvdj(1 202 1 2 3 4 5 6 7 8 9 10 11 12 13 7)hipsolverDnDestroyGesvdjInfo(7)");
  EXPECT(!cusolverDnDHgesv(own, 2, 3, At{4}, 5, At{6}, At{7}, 8, At{9}, 10, At{11}, 12, At{13}, At{14}),
         "hipsolverDnDDgesv(1 2 3 4 5 6 7 8 9 10 11 12 13 14)");
}

void sparse_and_fft() {
  const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const cusparseHandle_t own = At{1};
  int bytes = 0;
  EXPECT(!cusparseSpSM_solve(own, plain, plain, At{2}, At{3}, At{4}, At{5}, CUDA_R_64F, CUSPARSE_SPSM_ALG_DEFAULT, At{6}),
         "hipsparseSpSM_solve(1 0 0 2 3 4 5 1 0 6 0)");
  EXPECT(!cusparseScsr2gebsr_bufferSize(own, CUSPARSE_DIRECTION_COLUMN, 2, 3, At{4}, At{5}, At{6}, At{7}, 8, 9, &bytes) && bytes == 7,
         "hipsparseScsr2gebsr_bufferSize(1 1 2 3 4 5 6 7 8 9 &)");
  answer = 1ll << 31;
  EXPECT(cusparseDgebsr2gebsc_bufferSize(own, 2, 3, 4, At{5}, At{6}, At{7}, 8, 9, &bytes) == CUSPARSE_STATUS_INSUFFICIENT_RESOURCES,
         "hipsparseDgebsr2gebsc_bufferSize(1 2 3 4 5 6 7 8 9 &)");
  EXPECT(!cufftGetProperty(MINOR_VERSION, At{2}), "hipfftGetProperty(1 2)");
}

void management() {
  nvmlDevice_t gpu;
  struct nvmlMemory_st memory;
  unsigned value = 0;
  answer = 45000;
  EXPECT(nvmlDeviceGetHandleByIndex(45000, &gpu) == NVML_ERROR_INVALID_ARGUMENT, "rsmi_num_monitor_devices(&)");
  EXPECT(!nvmlDeviceGetHandleByIndex(2, &gpu), "rsmi_num_monitor_devices(&)");
  EXPECT(!nvmlDeviceGetTemperature(gpu, NVML_TEMPERATURE_GPU, &value) && value == 45, "rsmi_dev_temp_metric_get(2 0 0 &)");
  EXPECT(!nvmlDeviceGetTemperatureThreshold(gpu, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN, &value), "rsmi_dev_temp_metric_get(2 0 5 &)");
  unsigned long long reasons;
  EXPECT(!nvmlDeviceGetCurrentClocksThrottleReasons(gpu, &reasons) && reasons == nvmlClocksThrottleReasonSwThermalSlowdown, "");
  nvmlSample_t samples[2];
  nvmlValueType_t type;
  value = 2;
  EXPECT(!nvmlDeviceGetSamples(gpu, NVML_GPU_UTILIZATION_SAMPLES, 0, &type, &value, samples) && value == 1 &&
             samples[0].sampleValue.uiVal == 45000, "rsmi_dev_busy_percent_get(2 &)");
  EXPECT(!nvmlDeviceGetPowerUsage(gpu, &value) && value == 45, "rsmi_dev_power_get(2 & &)");
  EXPECT(!nvmlDeviceGetMemoryInfo(gpu, &memory) && memory.used == 45000 && memory.free == 0,
         "rsmi_dev_memory_total_get(2 0 &)rsmi_dev_memory_usage_get(2 0 &)");
  EXPECT(!nvmlInitWithFlags(NVML_INIT_FLAG_NO_GPUS) && NVML_ERROR_GPU_IS_LOST == 15, "rsmi_init(0)");
  EXPECT(!nvmlDeviceGetEnforcedPowerLimit(gpu, &value) && value == 45, "rsmi_dev_power_cap_get(2 0 &)");
  unsigned long long energy = 0;
  EXPECT(!nvmlDeviceGetTotalEnergyConsumption(gpu, &energy) && energy == 90, "");
  char text[NVML_DEVICE_UUID_BUFFER_SIZE];
  EXPECT(!nvmlDeviceGetUUID(gpu, text, sizeof text) && text == std::string("GPU-000000000000afc8"), "rsmi_dev_unique_id_get(2 &)");
  EXPECT(nvmlDeviceGetUUID(gpu, text, 20) == NVML_ERROR_INSUFFICIENT_SIZE, "rsmi_dev_unique_id_get(2 &)");
  nvmlPciInfo_t pci;
  EXPECT(!nvmlDeviceGetPciInfo(gpu, &pci) && pci.busId == std::string("00000000:AF:19.0") && pci.pciDeviceId == 0xafc8afc8,
         "rsmi_dev_pci_id_get(2 &)rsmi_dev_id_get(2 &)rsmi_dev_vendor_id_get(2 &)"
         "rsmi_dev_subsystem_id_get(2 &)rsmi_dev_subsystem_vendor_id_get(2 &)");
  const char* const first_matches = "rsmi_num_monitor_devices(&)rsmi_dev_pci_id_get(0 &)rsmi_num_monitor_devices(&)";
  EXPECT(!nvmlDeviceGetHandleByPciBusId(pci.busId, &gpu), first_matches);
  EXPECT(!nvmlDeviceGetHandleByPciBusId("af:19.0", &gpu), first_matches);
  answer = 1;
  EXPECT(nvmlDeviceGetHandleByPciBusId(pci.busId, &gpu) == NVML_ERROR_NOT_FOUND, "rsmi_num_monitor_devices(&)rsmi_dev_pci_id_get(0 &)");
}

int main() {
  runtime(), versions_and_loggers(), blas(), blas_lt(), solver(), sparse_and_fft(), management();
  printf("%d checks, %d failed\n", checks, failures);
  return failures != 0;
}
