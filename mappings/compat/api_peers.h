/* Copies between two GPUs. HIP finds the GPUs from the addresses. */
#ifndef HIPIFY_COMPAT_API_PEERS_H
#define HIPIFY_COMPAT_API_PEERS_H

#include <hip/hip_runtime_api.h>

static __inline__ hipError_t hipify_copy_peer(hipDeviceptr_t target, hipCtx_t target_context, hipDeviceptr_t source,
                                              hipCtx_t source_context, size_t bytes) {
  return (void)target_context, (void)source_context, hipMemcpyDtoD(target, source, bytes);
}

static __inline__ hipError_t hipify_copy_peer_async(hipDeviceptr_t target, hipCtx_t target_context, hipDeviceptr_t source,
                                                    hipCtx_t source_context, size_t bytes, hipStream_t stream) {
  return (void)target_context, (void)source_context, hipMemcpyDtoDAsync(target, source, bytes, stream);
}

typedef struct hipify_peer_box {
  hipArray_t srcArray;
  struct hipPos srcPos;
  struct hipPitchedPtr srcPtr;
  int srcDevice;
  hipArray_t dstArray;
  struct hipPos dstPos;
  struct hipPitchedPtr dstPtr;
  int dstDevice;
  struct hipExtent extent;
} hipify_peer_box;

static __inline__ hipMemcpy3DParms hipify_plain_box(const hipify_peer_box* box) {
  hipMemcpy3DParms plain = {box->srcArray, box->srcPos, box->srcPtr, box->dstArray,
                            box->dstPos,   box->dstPtr, box->extent, hipMemcpyDeviceToDevice};
  return plain;
}

static __inline__ hipError_t hipify_copy_peer_box(const hipify_peer_box* box) {
  const hipMemcpy3DParms plain = hipify_plain_box(box);
  return hipMemcpy3D(&plain);
}

#ifdef __cplusplus
static __inline__ hipError_t hipify_copy_peer_box_async(const hipify_peer_box* box, hipStream_t stream = 0) {
#else
static __inline__ hipError_t hipify_copy_peer_box_async(const hipify_peer_box* box, hipStream_t stream) {
#endif
  const hipMemcpy3DParms plain = hipify_plain_box(box);
  return hipMemcpy3DAsync(&plain, stream);
}

#endif
