// CUDA's <cuda_pipeline.h> and <cuda_awbarrier_primitives.h>.
#ifndef HIPIFY_COMPAT_ASYNC_PRIMITIVES_H
#define HIPIFY_COMPAT_ASYNC_PRIMITIVES_H

#include "arrivals.h"
#include "async_copy.h"

#if defined(HIPIFY_NVIDIA)
#include <cuda_pipeline.h>
#elif defined(HIPIFY_AMD)
#include <stdint.h>

HIPIFY_DEVICE void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zero_bytes = 0) {
  hipify::async::copy_padded(to, from, bytes, bytes - zero_bytes);
}
HIPIFY_DEVICE void __pipeline_commit() {}
HIPIFY_DEVICE void __pipeline_wait_prior(size_t) {}

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

namespace hipify {
namespace arrivals {
HIPIFY_DEVICE state* state_of(__mbarrier_t* barrier) { return reinterpret_cast<state*>(barrier); }
}  // namespace arrivals
}  // namespace hipify

HIPIFY_HOST_DEVICE uint32_t __mbarrier_maximum_count() { return (1 << 14) - 1; }
HIPIFY_DEVICE void __mbarrier_init(__mbarrier_t* barrier, uint32_t expected) { *barrier = hipify::arrivals::fresh(expected); }
HIPIFY_DEVICE void __mbarrier_inval(__mbarrier_t*) {}
HIPIFY_DEVICE __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* barrier) {
  return hipify::arrivals::arrive<true>(hipify::arrivals::state_of(barrier), 1, false);
}
HIPIFY_DEVICE __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t* barrier) {
  return hipify::arrivals::arrive<true>(hipify::arrivals::state_of(barrier), 1, true);
}
HIPIFY_DEVICE uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) { return hipify::arrivals::pending(token); }
HIPIFY_DEVICE bool __mbarrier_test_wait_parity(__mbarrier_t* barrier, bool odd) {
  return hipify::arrivals::has_passed<true>(hipify::arrivals::state_of(barrier), odd);
}
HIPIFY_DEVICE bool __mbarrier_test_wait(__mbarrier_t* barrier, __mbarrier_token_t token) {
  return __mbarrier_test_wait_parity(barrier, hipify::arrivals::parity(token));
}
HIPIFY_DEVICE bool __mbarrier_try_wait(__mbarrier_t* barrier, __mbarrier_token_t token, uint32_t) {
  return __mbarrier_test_wait(barrier, token);
}
HIPIFY_DEVICE bool __mbarrier_try_wait_parity(__mbarrier_t* barrier, bool odd, uint32_t) {
  return __mbarrier_test_wait_parity(barrier, odd);
}
HIPIFY_DEVICE void __pipeline_arrive_on(__mbarrier_t* barrier) {
  hipify::arrivals::add<true>(hipify::arrivals::state_of(barrier), 0);
}

// Programs open this namespace out of habit. Its two classes are reported.
namespace nvcuda {
namespace experimental {}
}  // namespace nvcuda
#endif

#endif
