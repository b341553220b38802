// libcu++'s barrier, and its asynchronous copies. libhipcxx has neither.
#ifndef HIPIFY_COMPAT_LIBCXX_BARRIER_H
#define HIPIFY_COMPAT_LIBCXX_BARRIER_H

#include "async_primitives.h"
#include "libcxx_atomic.h"

#ifdef HIPIFY_NVIDIA_LIBCXX
#include <cuda/barrier>
#else
#include <stdint.h>

namespace cuda {

template <thread_scope Scope, class Completion = hipify::arrivals::no_completion>
class barrier : Completion {
  static constexpr bool is_local = Scope == thread_scope_block || Scope == thread_scope_thread;

 public:
  using arrival_token = uint64_t;

  barrier() = default;
  barrier(const barrier&) = delete;
  barrier& operator=(const barrier&) = delete;
  HIPIFY_HOST_DEVICE explicit barrier(ptrdiff_t expected, Completion complete = Completion())
      : Completion(complete), state_(hipify::arrivals::fresh(expected)) {}
  friend HIPIFY_HOST_DEVICE void init(barrier* place, ptrdiff_t expected, Completion complete = Completion()) {
    ::new (static_cast<void*>(place)) barrier(expected, complete);
  }
  static HIPIFY_HOST_DEVICE constexpr ptrdiff_t max() { return (1 << 20) - 1; }

  HIPIFY_HOST_DEVICE arrival_token arrive(ptrdiff_t count = 1) { return arrive(count, false); }
  HIPIFY_HOST_DEVICE void arrive_and_drop() { arrive(1, true); }
  HIPIFY_HOST_DEVICE void wait_parity(bool odd) const { hipify::arrivals::wait<is_local>(&state_, odd); }
  HIPIFY_HOST_DEVICE void wait(arrival_token&& token) const { wait_parity(hipify::arrivals::parity(token)); }
  HIPIFY_HOST_DEVICE void arrive_and_wait() { wait(arrive()); }

 private:
  HIPIFY_HOST_DEVICE arrival_token arrive(ptrdiff_t count, bool leaves) {
    return hipify::arrivals::arrive<is_local>(&state_, count, leaves, static_cast<Completion&>(*this));
  }

  hipify::arrivals::state state_;
};

namespace std {
template <class Completion = hipify::arrivals::no_completion>
using barrier = cuda::barrier<thread_scope_system, Completion>;
}

namespace device {
HIPIFY_HOST_DEVICE uint64_t* barrier_native_handle(barrier<thread_scope_block>& given) { return reinterpret_cast<uint64_t*>(&given); }
}

template <size_t Alignment>
struct aligned_size_t {
  static constexpr size_t align = Alignment;
  HIPIFY_HOST_DEVICE constexpr explicit aligned_size_t(size_t bytes) : value(bytes) {}
  HIPIFY_HOST_DEVICE constexpr operator size_t() const { return value; }
  size_t value;
};

enum class async_contract_fulfillment { none, async };

// The last argument is a barrier or a pipeline. The copy is whole before the thread arrives there.
template <class Group, class Synchronizer>
HIPIFY_HOST_DEVICE async_contract_fulfillment memcpy_async(const Group& threads, void* to, const void* from, size_t bytes,
                                                           Synchronizer&) {
  hipify::async::copy_share(to, from, bytes, threads.thread_rank(), threads.size());
  return async_contract_fulfillment::none;
}
template <class Synchronizer>
HIPIFY_HOST_DEVICE async_contract_fulfillment memcpy_async(void* to, const void* from, size_t bytes, Synchronizer&) {
  hipify::async::copy_share(to, from, bytes, 0, 1);
  return async_contract_fulfillment::none;
}

}  // namespace cuda
#endif

#endif
