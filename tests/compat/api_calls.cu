// Calls that CUDA accepts and that HIP's twins, only renamed, do not. Both toolkits must build it.
#include <cublasLt.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <curand_kernel.h>
#include <cusolverDn.h>
#include <nvrtc.h>
#include <nvtx3/nvToolsExt.h>

#include <cub/cub.cuh>
#include <memory>

__constant__ float table[4];
template <class T, int N> __global__ void fill(T* out) { out[threadIdx.x] = N; }
__global__ void draw(float* out) {
  curandState state;
  curand_init(1, threadIdx.x, 0, &state);
  *out = curand_uniform(&state);
}
void CUDART_CB done(void*) {}

void kernels(void** arguments, int& number) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, fill<float, 3>);
  cudaFuncSetAttribute(fill<float, 3>, cudaFuncAttributePreferredSharedMemoryCarveout, 50);
  cudaFuncSetCacheConfig(draw, cudaFuncCachePreferShared);
  cudaLaunchKernel(draw, 1, 1, arguments);
  cudaLaunchCooperativeKernel(draw, 1, 1, arguments);
  cudaLaunchCooperativeKernel((void*)draw, 1, 1, arguments, 0, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&number, draw, 64, 0);
  cudaOccupancyMaxPotentialBlockSize(&number, &number, draw);
  cudaOccupancyMaxPotentialBlockSize(&number, &number, draw, 0, 0);
  cudaLaunchHostFunc(0, done, nullptr);
  cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 0);
  cudaDeviceGetAttribute(&number, cudaDevAttrMaxPersistingL2CacheSize, 0);
  cudaDeviceGetAttribute(&number, cudaDevAttrMaxAccessPolicyWindowSize, 0);
  cudaLaunchAttributeValue value = {};
  cudaLaunchAttribute attribute = {cudaLaunchAttributeMemSyncDomain};
  attribute.val = {};
  attribute.val = value;
  attribute.val.memSyncDomain = cudaLaunchMemSyncDomainRemote;
  CubDebugExit(cudaDeviceSynchronize());
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  number = gpu.warpSize + gpu.sparseCudaArraySupported;
}

void memory(float* host, float* device, cudaEvent_t event) {
  cudaMallocHost(&host, 16);
  cudaMallocHost((void**)&host, 16);
  cudaHostAlloc(&host, 16, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&device, host, 0);
  cudaMemcpyToSymbol(table, host, 16);
  cudaMemcpyToSymbolAsync(table, host, 16);
  cudaMemcpyFromSymbolAsync(host, table, 16, 0, cudaMemcpyDeviceToHost);
  cudaArray_t array;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMalloc3DArray(&array, &format, make_cudaExtent(1, 2, 3));
  cudaEventCreate(&event, cudaEventDisableTiming);
  cudaEventRecord(event);
  cudaStreamWaitEvent(0, event);
  const cudaMemLocation place = {cudaMemLocationTypeHost, 0};
  cudaMemAdvise(device, 16, cudaMemAdviseSetPreferredLocation, place);
  cudaMemPrefetchAsync(device, 16, place, 0);
  cudaMemPrefetchAsync(device, 16, cudaCpuDeviceId);
}

void graphs(cudaGraph_t graph, cudaGraphExec_t ready, cudaGraphNode_t node, float* host) {
  cudaGraphInstantiate(&ready, graph);
  cudaGraphInstantiate(&ready, graph, 0);
  cudaGraphInstantiate(&ready, graph, nullptr, nullptr, 0);
  cudaGraphExecUpdateResultInfo info;
  cudaGraphExecUpdate(ready, graph, &info);
  cudaGraphExecUpdate(ready, graph, &node, &info.result);
  cudaGraphAddMemcpyNodeToSymbol(&node, graph, nullptr, 0, table, host, 16, 0, cudaMemcpyDefault);
  cudaStreamCaptureStatus status;
  cudaStreamGetCaptureInfo(0, &status);
  cudaStreamGetCaptureInfo(0, &status, nullptr, &graph);
  cudaStreamUpdateCaptureDependencies(0, nullptr, 0, cudaStreamSetCaptureDependencies);
}

void driver_forms(CUdeviceptr memory, CUstreamCaptureStatus* status, cuuint64_t* capture, size_t* count) {
  const CUmemLocation place = {CU_MEM_LOCATION_TYPE_HOST, 0};
  cuMemAdvise_v2(memory, 16, CU_MEM_ADVISE_SET_READ_MOSTLY, place);
  cuMemPrefetchAsync(memory, 16, 0, 0);
  cuStreamGetCaptureInfo(0, status, capture, nullptr, nullptr, count);
  cuStreamGetCaptureInfo_v3(0, status, capture, nullptr, nullptr, nullptr, count);
}

struct Destroy {
  void operator()(cublasLtMatmulDesc_t operation) { cublasLtMatmulDescDestroy(operation); }
};

void handles(cublasLtMatmulDesc_t operation, int& number) {
  const std::unique_ptr<cublasLtMatmulDescOpaque_t, Destroy> owned(operation);
  const libraryPropertyType part = MINOR_VERSION;
  cusolverGetProperty(part, &number);
  cublasGetProperty(MAJOR_VERSION, &number);
}

void driver(CUfunction kernel, CUdeviceptr to, CUdeviceptr from, const float* host, int& number) {
  cuMemcpyHtoD(to, host, 16);
  cuMemcpy(to, from, 16);
  cuMemcpyAsync(to, from, 16, 0);
  cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, 50);
  cuOccupancyMaxPotentialBlockSize(&number, &number, kernel, NULL, 0, 0);
  cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0);
  CUDA_KERNEL_NODE_PARAMS launch = {};
  launch.gridDimX = 2;
  CUlinkState link;
  const CUresult result = cuLinkCreate(0, nullptr, nullptr, &link);
  const char* why;
  cuGetErrorString(result, &why);
}

void libraries(cublasHandle_t blas, cudaDataType_t type, float* x, const float* const* all) {
  const cublasOperation_t plain = CUBLAS_OP_N;
  cublasGemmEx(blas, plain, plain, 1, 1, 1, x, x, type, 1, x, type, 1, x, x, type, 1, type,
               CUBLAS_GEMM_DEFAULT_TENSOR_OP);
  cublasGemmStridedBatchedEx(blas, plain, plain, 1, 1, 1, x, x, type, 1, 1, x, type, 1, 1, x, x, type,
                             1, 1, 2, CUDA_R_32F, CUBLAS_GEMM_ALGO2);
  cublasGemmBatchedEx(blas, plain, plain, 1, 1, 1, x, (const void* const*)all, type, 1,
                      (const void* const*)all, type, 1, x, (void* const*)all, type, 1, 2,
                      CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  cublasSgemmEx(blas, plain, plain, 1, 1, 1, x, x, type, 1, x, type, 1, x, x, type, 1);
  cublasSgetriBatched(blas, 1, all, 1, nullptr, &x, 1, nullptr, 2);

  const char* const options[] = {"-DN=1"};
  nvrtcCompileProgram(nullptr, 1, options);

  nvtxEventAttributes_t event = {0};
  event.version = NVTX_VERSION;
  event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  event.colorType = NVTX_COLOR_ARGB;
  event.messageType = NVTX_MESSAGE_TYPE_ASCII;
  event.message.ascii = cublasGetStatusString(CUBLAS_STATUS_SUCCESS);
  event.payloadType = NVTX_PAYLOAD_TYPE_INT64;
  event.payload.llValue = 1;
  event = {NVTX_VERSION, NVTX_EVENT_ATTRIB_STRUCT_SIZE, 0, NVTX_COLOR_ARGB, 0xff00ff00, 0, 0, {0}, NVTX_MESSAGE_TYPE_ASCII, {"step"}};
  nvtxRangeEnd(nvtxRangeStartEx(&event));
}
