// PTX's cp.async and mbarrier.
#ifndef HIPIFY_COMPAT_PTX_ASYNC_H
#define HIPIFY_COMPAT_PTX_ASYNC_H

#include "arrivals.h"
#include "async_copy.h"
#include "ptx_memory.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace ptx {

HIPIFY_DEVICE void copy_async(reg to, reg from, reg bytes, reg present = 16) {
  async::copy_padded(as<void*>(to), as<void*>(from), as<unsigned>(bytes), as<unsigned>(present));
}
HIPIFY_DEVICE void copy_async_unless(reg to, reg from, reg bytes, bool ignores_source) {
  copy_async(to, from, bytes, ignores_source ? 0 : 16);
}
HIPIFY_DEVICE void commit_copies() {}
HIPIFY_DEVICE void await_copies(reg = 0) {}

HIPIFY_DEVICE void mbarrier_init(reg address, reg count) { *as<arrivals::state*>(address) = arrivals::fresh(count); }
HIPIFY_DEVICE void mbarrier_inval(reg) {}
HIPIFY_DEVICE reg mbarrier_arrive(reg address, reg count = 1) { return arrivals::arrive<true>(address, count, false); }
HIPIFY_DEVICE reg mbarrier_arrive_drop(reg address, reg count = 1) { return arrivals::arrive<true>(address, count, true); }
HIPIFY_DEVICE reg mbarrier_pending_count(reg token) { return arrivals::pending(token); }
// The last operand is a limit on the time to wait.
HIPIFY_DEVICE bool mbarrier_test(reg address, reg token, reg = 0) {
  return arrivals::has_passed<true>(as<arrivals::state*>(address), arrivals::parity(token));
}
HIPIFY_DEVICE bool mbarrier_test_parity(reg address, reg parity, reg = 0) {
  return arrivals::has_passed<true>(as<arrivals::state*>(address), as<unsigned>(parity) & 1);
}
// The barrier expects one more arrival and gets it at once, which orders the copies before it.
HIPIFY_DEVICE void mbarrier_track_copies(reg address) { arrivals::add<true>(address, 0); }

}  // namespace ptx
}  // namespace hipify
#endif

#endif
