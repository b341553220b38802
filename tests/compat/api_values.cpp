// What the host helpers hand to HIP. The HIP functions here only record their arguments.
#include <cstdio>
#include <sstream>
#include <string>

#include "api.h"
#include "api_graph.h"
#include "api_launch.h"
#include "api_location.h"
#include "api_trace.h"
#include "api_warp_size.h"
#include "blas.h"
#include "driver.h"

namespace {

std::string last_call;
int failures = 0;

template <class... Arguments>
std::string call(const char* name, Arguments... arguments) {
  std::ostringstream text;
  text << name;
  ((text << ' ' << arguments), ...);
  return text.str();
}

template <class... Arguments>
hipError_t record(const char* name, Arguments... arguments) {
  last_call = call(name, arguments...);
  return hipSuccess;
}

// A distinct handle that is never followed.
template <class Pointer>
Pointer at(uintptr_t address) {
  return reinterpret_cast<Pointer>(address);
}

const void* const null = nullptr;

}  // namespace

#define CHECK(condition)                                                         \
  if (!(condition)) {                                                            \
    std::printf("line %d: %s [%s]\n", __LINE__, #condition, last_call.c_str()); \
    ++failures;                                                                  \
  }
#define FORWARDS(helper, ...) CHECK((helper) == hipSuccess && last_call == call(__VA_ARGS__))

using Node = hipGraphNode_t;

hipError_t hipMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset, hipMemcpyKind kind, hipStream_t stream) { return record("to", symbol, from, bytes, offset, kind, stream); }
hipError_t hipMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind, hipStream_t stream) { return record("from", to, symbol, bytes, offset, kind, stream); }
hipError_t hipLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, unsigned bytes, hipStream_t stream) { return record("launch", kernel, grid.x, block.x, arguments, bytes, stream); }
hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent, unsigned flags) { return record("array", array, format, extent.depth, flags); }
hipError_t hipMemcpy2DArrayToArray(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from, size_t from_x, size_t from_y, size_t width, size_t height, hipMemcpyKind kind) { return record("copy", to, to_x, to_y, from, from_x, from_y, width, height, kind); }
hipError_t hipSignalExternalSemaphoresAsync(const hipExternalSemaphore_t* all, const hipExternalSemaphoreSignalParams* params, unsigned count, hipStream_t stream) { return record("signal", all, params, count, stream); }
hipError_t hipWaitExternalSemaphoresAsync(const hipExternalSemaphore_t* all, const hipExternalSemaphoreWaitParams* params, unsigned count, hipStream_t stream) { return record("wait", all, params, count, stream); }
hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph, unsigned long long flags) { return record("instantiate", executable, graph, flags); }
hipError_t hipGraphAddNode(Node* node, hipGraph_t graph, const Node* after, size_t count, hipGraphNodeParams* params) { return record("node", node, graph, after, count, params); }
hipError_t hipGraphAddDependencies(hipGraph_t graph, const Node* from, const Node* to, size_t count) { return record("add", graph, from, to, count); }
hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const Node* from, const Node* to, size_t count) { return record("remove", graph, from, to, count); }
hipError_t hipGraphGetEdges(hipGraph_t graph, Node* from, Node* to, size_t* count) { return record("edges", graph, from, to, count); }
hipError_t hipGraphNodeGetDependencies(Node node, Node* found, size_t* count) { return record("before", node, found, count); }
hipError_t hipGraphNodeGetDependentNodes(Node node, Node* found, size_t* count) { return record("after", node, found, count); }
hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id, hipGraph_t* graph, const Node** nodes, size_t* count) { return record("capture", stream, status, id ? *id = 9 : 0, graph, nodes, count); }
hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, Node* nodes, size_t count, unsigned flags) { return record("recapture", stream, nodes, count, flags); }
hipError_t hipMemAdvise(const void* memory, size_t bytes, hipMemoryAdvise advice, int device) { return record("advise", memory, bytes, advice, device); }
hipError_t hipMemPrefetchAsync(const void* memory, size_t bytes, int device, hipStream_t stream) { return record("prefetch", memory, bytes, device, stream); }
hipError_t hipCtxCreate(hipCtx_t* context, unsigned flags, hipDevice_t device) { return record("context", context, flags, device); }
hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int* grid, int* block, hipFunction_t kernel, size_t bytes, int limit, unsigned flags) { return record("occupancy", grid, block, kernel, bytes, limit, flags); }

// These stand for a profiler's rocTX, which the helpers find among the program's exported names.
#undef roctxMarkA
#undef roctxRangePushA
#undef roctxRangeStartA
void roctxMarkA(const char* text) { (void)record("mark", text); }
int roctxRangePushA(const char* text) { return (void)record("push", text), 4; }
roctx_range_id_t roctxRangeStartA(const char* text) { return (void)record("start", text), 5; }

hipError_t hipGraphExecUpdate(hipGraphExec_t, hipGraph_t, Node* node, hipGraphExecUpdateResult* result) {
  *node = at<Node>(8);
  *result = hipGraphExecUpdateErrorTopologyChanged;
  return hipErrorGraphExecUpdateFailure;
}

// One GPU, on which every attribute is 64.
hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t, int device) {
  if (device != 0) return hipErrorInvalidDevice;
  *value = 64;
  return hipSuccess;
}

namespace {

void kernel(int) {}

void cudas_defaults() {
  static float table[4];
  float* const host = at<float*>(8);
  FORWARDS(hipify::memcpy_to_symbol_async(table, host, 16), "to", +table, host, 16, 0, hipMemcpyHostToDevice, null);
  // A pointer variable is itself the symbol.
  FORWARDS(hipify::memcpy_from_symbol_async(table, host, 4, 2), "from", +table, &host, 4, 2, hipMemcpyDeviceToHost, null);
  FORWARDS(hipify::launch_cooperative_kernel(kernel, 2, 3, nullptr), "launch", (void*)kernel, 2, 3, null, 0, null);
  FORWARDS(hipify::launch_cooperative_kernel((void*)kernel, 2, 3, nullptr, 7), "launch", (void*)kernel, 2, 3, null, 7, null);
  FORWARDS(hipify::malloc_3d_array(at<hipArray_t*>(8), nullptr, {1, 2, 3}), "array", host, null, 3, 0);
  FORWARDS(hipify::memcpy_2d_array_to_array(at<hipArray_t>(8), 1, 2, nullptr, 3, 4, 5, 6), "copy", host, 1, 2, null, 3, 4, 5, 6, hipMemcpyDeviceToDevice);
  FORWARDS(hipify::signal_external_semaphores_async(at<void**>(8), nullptr, 2), "signal", host, null, 2, null);
  FORWARDS(hipify::wait_external_semaphores_async(at<void**>(8), nullptr, 2), "wait", host, null, 2, null);
}

void graphs() {
  const auto graph = at<hipGraph_t>(8);
  const auto stream = at<hipStream_t>(16);
  Node from[1] = {}, to[1] = {};
  size_t count = 0;
  FORWARDS(hipify::graph_instantiate(nullptr, graph), "instantiate", null, graph, 0);
  FORWARDS(hipify::graph_add_node(to, graph, from, NULL, 1, nullptr), "node", +to, graph, +from, 1, null);
  FORWARDS(hipify::graph_add_dependencies(graph, from, to, nullptr, 1), "add", graph, +from, +to, 1);
  FORWARDS(hipify::graph_remove_dependencies(graph, from, to, 0, 1), "remove", graph, +from, +to, 1);
  FORWARDS(hipify::graph_get_edges(graph, from, to, nullptr, &count), "edges", graph, +from, +to, &count);
  FORWARDS(hipify::graph_node_get_dependencies(nullptr, from, nullptr, &count), "before", null, +from, &count);
  FORWARDS(hipify::graph_node_get_dependent_nodes(nullptr, to, nullptr, &count), "after", null, +to, &count);
  FORWARDS(hipify::stream_get_capture_info(stream, nullptr, nullptr, nullptr, nullptr, nullptr, &count), "capture", stream, null, 0, null, null, &count);
  uint64_t capture = 0;
  FORWARDS(hipify::driver_capture_info(stream, nullptr, &capture, nullptr, nullptr, nullptr, &count), "capture", stream, null, 9, null, null, &count);
  CHECK(capture == 9);
  FORWARDS(hipify::stream_update_capture_dependencies(stream, to, nullptr, 2, 1), "recapture", stream, +to, 2, 1);
  FORWARDS(hipify::stream_update_capture_dependencies(stream, to, nullptr, 2), "recapture", stream, +to, 2, 0);
  FORWARDS(hipify::stream_update_capture_dependencies(stream, to, NULL, 2), "recapture", stream, +to, 2, 0);
  FORWARDS(hipify::stream_update_capture_dependencies(stream, to, 0, 1), "recapture", stream, +to, 0, 1);

  hipify::graph_exec_update_result_info info{};
  CHECK(hipify::graph_exec_update(nullptr, graph, &info) == hipErrorGraphExecUpdateFailure);
  CHECK(info.result == hipGraphExecUpdateErrorTopologyChanged && info.errorNode == at<Node>(8));
}

void locations() {
  const auto stream = at<hipStream_t>(16);
  const hipMemLocation gpu{hipMemLocationTypeDevice, 3}, host{hipify::mem_location_type_host, 3};
  const hipMemoryAdvise advice = hipMemAdviseSetAccessedBy;
  FORWARDS(hipify::mem_prefetch_async(null, 8, gpu, 0, stream), "prefetch", null, 8, 3, stream);
  FORWARDS(hipify::mem_prefetch_async(null, 8, host, 0), "prefetch", null, 8, hipCpuDeviceId, null);
  FORWARDS(hipify::mem_prefetch_async(null, 8, 2, 0), "prefetch", null, 8, 2, null);
  CHECK(hipify::mem_prefetch_async(null, 8, gpu, 1) == hipErrorInvalidValue);
  FORWARDS(hipify::mem_advise(null, 8, advice, host), "advise", null, 8, advice, hipCpuDeviceId);
  FORWARDS(hipify::mem_advise(null, 8, advice, hipMemLocation{}), "advise", null, 8, advice, hipInvalidDeviceId);
  FORWARDS(hipify::mem_advise(null, 8, advice, 2), "advise", null, 8, advice, 2);
}

void warp_size_attribute() {
  int value = -1;
  CHECK(hipify::device_get_attribute(&value, hipDeviceAttributeWarpSize, 1) == hipErrorInvalidDevice && value == -1);
  CHECK(hipify::device_get_attribute(&value, hipDeviceAttributeWarpSize, 0) == hipSuccess && value == 32);
  CHECK(hipify::device_get_attribute(&value, hipDeviceAttributeMaxBlockDimZ, 0) == hipSuccess && value == 64);
}

void driver_calls() {
  hipCtx_t context;
  int grid, block;
  const hipify::ctx_create_params params = {};
  FORWARDS(hipify::ctx_create(&context, &params, 4, 1), "context", &context, 4, 1);
  FORWARDS(hipify::occupancy_max_potential_block_size(&grid, &block, nullptr, NULL, 48, 256), "occupancy", &grid, &block, null, 48, 256, 0);
}

void trace_events() {
  hipify::trace::event event = {};
  hipify::trace::mark(&event);
  CHECK(last_call == "mark ");
  event.messageType = hipify::trace::message_ascii;
  event.message.ascii = "step";
  CHECK(hipify::trace::range_push(&event) == 4 && last_call == "push step");
  CHECK(hipify::trace::range_start(&event) == 5 && last_call == "start step");
  char text[] = "kept";
  event.messageType = hipify::trace::message_registered;
  event.message.registered = hipify::trace::register_text(nullptr, text);
  text[0] = 0;
  CHECK(hipify::trace::range_push(&event) == 4 && last_call == "push kept");
}

void launch_values() {
  hipLaunchAttributeValue value = {};
  hipify::launch_attribute attribute = {};
  value.priority = 3;
  attribute.val = value;
  CHECK(attribute.val.priority == 3);
}

void compute_types() {
  CHECK(hipify::compute_type(HIP_R_16F) == HIPBLAS_COMPUTE_16F);
  CHECK(hipify::compute_type(HIP_R_32F) == HIPBLAS_COMPUTE_32F);
  CHECK(hipify::compute_type(HIP_C_32F) == HIPBLAS_COMPUTE_32F);
  CHECK(hipify::compute_type(HIP_R_64F) == HIPBLAS_COMPUTE_64F);
  CHECK(hipify::compute_type(HIP_C_64F) == HIPBLAS_COMPUTE_64F);
  CHECK(hipify::compute_type(HIP_R_32I) == HIPBLAS_COMPUTE_32I);
  CHECK(hipify::compute_type(HIP_R_8I) > HIPBLAS_COMPUTE_32I_PEDANTIC);
  CHECK(hipify::compute_type(HIPBLAS_COMPUTE_32F_FAST_16F) == HIPBLAS_COMPUTE_32F_FAST_16F);
}

}  // namespace

int main() {
  cudas_defaults();
  graphs();
  locations();
  warp_size_attribute();
  driver_calls();
  trace_events();
  launch_values();
  compute_types();
  return failures != 0;
}
