/* NVTX needs no library, so a build that uses it links none. These find rocTX when they are first
   called, and do nothing on a machine without it, as NVTX does without a profiler. */
#ifndef HIPIFY_COMPAT_TRACE_LIBRARY_H
#define HIPIFY_COMPAT_TRACE_LIBRARY_H

#include <dlfcn.h>
#include <roctracer/roctx.h>
#include <stddef.h>

/* A profiler may have loaded a rocTX of its own. The address of `known` stands for none. */
static __inline__ void* hipify_trace_function(void** known, const char* name) {
  void* found = __atomic_load_n(known, __ATOMIC_ACQUIRE);
  if (!found) {
    found = dlsym(dlopen(NULL, RTLD_LAZY), name);
    if (!found) {
      void* library = dlopen("libroctx64.so.4", RTLD_LAZY);
      found = library ? dlsym(library, name) : NULL;
    }
    __atomic_store_n(known, found ? found : (void*)known, __ATOMIC_RELEASE);
  }
  return found == (void*)known ? NULL : found;
}

#define HIPIFY_TRACE_CALL(Result, name, parameters, arguments)            \
  static __inline__ Result hipify_##name parameters {                     \
    static void* known;                                                   \
    union { void* address; Result(*call) parameters; } function;          \
    function.address = hipify_trace_function(&known, #name);              \
    return function.address ? function.call arguments : (Result)0;        \
  }
HIPIFY_TRACE_CALL(int, roctxRangePushA, (const char* text), (text))
HIPIFY_TRACE_CALL(int, roctxRangePop, (void), ())
HIPIFY_TRACE_CALL(roctx_range_id_t, roctxRangeStartA, (const char* text), (text))
#undef HIPIFY_TRACE_CALL

#define HIPIFY_TRACE_CALL(name, Given)                                    \
  static __inline__ void hipify_##name(Given given) {                     \
    static void* known;                                                   \
    union { void* address; void (*call)(Given); } function;               \
    function.address = hipify_trace_function(&known, #name);              \
    if (function.address) function.call(given);                           \
  }
HIPIFY_TRACE_CALL(roctxMarkA, const char*)
HIPIFY_TRACE_CALL(roctxRangeStop, roctx_range_id_t)
#undef HIPIFY_TRACE_CALL

#define roctxMarkA hipify_roctxMarkA
#define roctxRangePop hipify_roctxRangePop
#define roctxRangePushA hipify_roctxRangePushA
#define roctxRangeStartA hipify_roctxRangeStartA
#define roctxRangeStop hipify_roctxRangeStop

#endif
