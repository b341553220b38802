// Forms of CUDA's graph calls that HIP lacks. Each forwards to HIP's own call, on both platforms.
#ifndef HIPIFY_COMPAT_API_GRAPH_H
#define HIPIFY_COMPAT_API_GRAPH_H

#include <hip/hip_runtime.h>
#include <stdint.h>

#include <type_traits>

namespace hipify {

// HIP's edges carry no data, so a call that passes any does not compile.
using no_edge_data = decltype(nullptr);

struct graph_exec_update_result_info {
  hipGraphExecUpdateResult result;
  hipGraphNode_t errorNode;
};

inline hipError_t graph_exec_update(hipGraphExec_t executable, hipGraph_t graph,
                                    graph_exec_update_result_info* info) {
  return hipGraphExecUpdate(executable, graph, &info->errorNode, &info->result);
}

inline hipError_t graph_instantiate(hipGraphExec_t* executable, hipGraph_t graph) {
  return hipGraphInstantiateWithFlags(executable, graph, 0);
}

inline hipError_t graph_add_node(hipGraphNode_t* node, hipGraph_t graph,
                                 const hipGraphNode_t* dependencies, no_edge_data, size_t count,
                                 hipGraphNodeParams* params) {
  return hipGraphAddNode(node, graph, dependencies, count, params);
}

inline hipError_t graph_add_dependencies(hipGraph_t graph, const hipGraphNode_t* sources,
                                         const hipGraphNode_t* targets, no_edge_data,
                                         size_t count) {
  return hipGraphAddDependencies(graph, sources, targets, count);
}

inline hipError_t graph_remove_dependencies(hipGraph_t graph, const hipGraphNode_t* sources,
                                            const hipGraphNode_t* targets, no_edge_data,
                                            size_t count) {
  return hipGraphRemoveDependencies(graph, sources, targets, count);
}

inline hipError_t graph_get_edges(hipGraph_t graph, hipGraphNode_t* sources,
                                  hipGraphNode_t* targets, no_edge_data, size_t* count) {
  return hipGraphGetEdges(graph, sources, targets, count);
}

inline hipError_t graph_node_get_dependencies(hipGraphNode_t node, hipGraphNode_t* dependencies,
                                              no_edge_data, size_t* count) {
  return hipGraphNodeGetDependencies(node, dependencies, count);
}

inline hipError_t graph_node_get_dependent_nodes(hipGraphNode_t node, hipGraphNode_t* dependents,
                                                 no_edge_data, size_t* count) {
  return hipGraphNodeGetDependentNodes(node, dependents, count);
}

inline hipError_t stream_get_capture_info(hipStream_t stream, hipStreamCaptureStatus* status,
                                          unsigned long long* capture, hipGraph_t* graph,
                                          const hipGraphNode_t** dependencies, no_edge_data,
                                          size_t* count) {
  return hipStreamGetCaptureInfo_v2(stream, status, capture, graph, dependencies, count);
}

// The driver numbers a capture with another type of the same width.
inline hipError_t driver_capture_info(hipStream_t stream, hipStreamCaptureStatus* status,
                                      uint64_t* capture, hipGraph_t* graph = nullptr,
                                      const hipGraphNode_t** dependencies = nullptr,
                                      size_t* count = nullptr) {
  unsigned long long number = 0;
  const hipError_t result =
      hipStreamGetCaptureInfo_v2(stream, status, &number, graph, dependencies, count);
  if (capture) *capture = number;
  return result;
}

inline hipError_t driver_capture_info(hipStream_t stream, hipStreamCaptureStatus* status,
                                      uint64_t* capture, hipGraph_t* graph,
                                      const hipGraphNode_t** dependencies, no_edge_data,
                                      size_t* count) {
  return driver_capture_info(stream, status, capture, graph, dependencies, count);
}

inline hipError_t stream_update_capture_dependencies(hipStream_t stream,
                                                     hipGraphNode_t* dependencies, no_edge_data,
                                                     size_t count, unsigned flags = 0) {
  return hipStreamUpdateCaptureDependencies(stream, dependencies, count, flags);
}

// CUDA 12's form has four arguments too. It is a template so that a count of 0 is no null pointer,
// and it refuses the type of NULL so that NULL is no count.
template <class Count, class = typename std::enable_if<std::is_convertible<Count, size_t>::value &&
                                                       !std::is_same<Count, decltype(NULL)>::value>::type>
hipError_t stream_update_capture_dependencies(hipStream_t stream, hipGraphNode_t* dependencies,
                                              Count count, unsigned flags) {
  return hipStreamUpdateCaptureDependencies(stream, dependencies, count, flags);
}

}  // namespace hipify

#endif
