// libcu++'s atomic and atomic_ref, with their scopes.
#ifndef HIPIFY_COMPAT_LIBCXX_ATOMIC_H
#define HIPIFY_COMPAT_LIBCXX_ATOMIC_H

#include "libcxx.h"

#ifdef HIPIFY_REAL_LIBCXX
#include <cuda/atomic>
#else
#include <atomic>

namespace cuda {

enum thread_scope { thread_scope_system = 0, thread_scope_device = 1, thread_scope_block = 2, thread_scope_thread = 10 };

using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

HIPIFY_HOST_DEVICE void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
#ifdef __HIP_DEVICE_COMPILE__
  // The builtin takes only a constant order, so each fence is a full one.
  if (order == memory_order_relaxed) return;
  if (scope == thread_scope_system) __threadfence_system();
  else if (scope == thread_scope_device) __threadfence();
  else __threadfence_block();
#else
  (void)scope, __atomic_thread_fence(int(order));
#endif
}

}  // namespace cuda

namespace hipify {
namespace atomics {

#ifdef __HIP_DEVICE_COMPILE__
template <cuda::thread_scope Scope>
constexpr int hip_scope = Scope == cuda::thread_scope_system   ? __HIP_MEMORY_SCOPE_SYSTEM
                          : Scope == cuda::thread_scope_device ? __HIP_MEMORY_SCOPE_AGENT
                          : Scope == cuda::thread_scope_block  ? __HIP_MEMORY_SCOPE_WORKGROUP
                                                               : __HIP_MEMORY_SCOPE_SINGLETHREAD;
#define HIPIFY_ATOMIC(on_device, on_host, ...) __hip_atomic_##on_device(__VA_ARGS__, hip_scope<Scope>)
#define HIPIFY_COMPARE(...) __hip_atomic_compare_exchange_strong(address(), &seen, wanted, __VA_ARGS__, hip_scope<Scope>)
#else
#define HIPIFY_ATOMIC(on_device, on_host, ...) __atomic_##on_host(__VA_ARGS__)
#define HIPIFY_COMPARE(...) __atomic_compare_exchange_n(address(), &seen, wanted, false, __VA_ARGS__)
#endif
#define HIPIFY_ORDER std::memory_order order = std::memory_order_seq_cst

template <size_t Bytes> struct word_of;
template <> struct word_of<1> { using type = unsigned char; };
template <> struct word_of<2> { using type = unsigned short; };
template <> struct word_of<4> { using type = unsigned; };
template <> struct word_of<8> { using type = unsigned long long; };

template <class Target, class Source>
HIPIFY_HOST_DEVICE Target same_bits(const Source& source) {
  alignas(Target) char bytes[sizeof(Target)];
  __builtin_memcpy(bytes, static_cast<const void*>(&source), sizeof bytes);
  return *static_cast<Target*>(static_cast<void*>(bytes));
}

template <class Value>
struct owner {
  owner() = default;
  HIPIFY_HOST_DEVICE constexpr owner(Value given) : held(given) {}
  HIPIFY_HOST_DEVICE Value* place() const { return &held; }
  // As in CUDA, a smaller value takes four bytes.
  alignas(sizeof(Value) < 4 ? 4 : sizeof(Value)) mutable Value held;
};
template <class Value>
struct borrower {
  HIPIFY_HOST_DEVICE Value* place() const { return held; }
  Value* held;
};

template <class Value, cuda::thread_scope Scope, class Holder>
class operations {
  using word = typename word_of<sizeof(Value)>::type;
  using is_whole = std::is_integral<Value>;

 public:
  using value_type = Value;
  using difference_type = typename std::conditional<std::is_pointer<Value>::value, ptrdiff_t, Value>::type;
  static constexpr bool is_always_lock_free = true;
  static constexpr size_t required_alignment = sizeof(Value);

  operations() = default;
  HIPIFY_HOST_DEVICE constexpr explicit operations(Holder given) : holder_(given) {}

  HIPIFY_HOST_DEVICE bool is_lock_free() const { return true; }
  HIPIFY_HOST_DEVICE Value load(HIPIFY_ORDER) const { return same_bits<Value>(HIPIFY_ATOMIC(load, load_n, address(), int(order))); }
  HIPIFY_HOST_DEVICE operator Value() const { return load(); }
  HIPIFY_HOST_DEVICE void store(Value given, HIPIFY_ORDER) const {
    HIPIFY_ATOMIC(store, store_n, address(), same_bits<word>(given), int(order));
  }
  HIPIFY_HOST_DEVICE Value exchange(Value given, HIPIFY_ORDER) const {
    return same_bits<Value>(HIPIFY_ATOMIC(exchange, exchange_n, address(), same_bits<word>(given), int(order)));
  }

  HIPIFY_HOST_DEVICE bool compare_exchange_strong(Value& expected, Value given, std::memory_order success,
                                                  std::memory_order failure) const {
    word seen = same_bits<word>(expected), wanted = same_bits<word>(given);
    if (HIPIFY_COMPARE(int(success), int(failure))) return true;
    expected = same_bits<Value>(seen);
    return false;
  }
  HIPIFY_HOST_DEVICE bool compare_exchange_strong(Value& expected, Value given, HIPIFY_ORDER) const {
    const auto failure = order == std::memory_order_acq_rel   ? std::memory_order_acquire
                         : order == std::memory_order_release ? std::memory_order_relaxed
                                                              : order;
    return compare_exchange_strong(expected, given, order, failure);
  }
  template <class... Orders>
  HIPIFY_HOST_DEVICE bool compare_exchange_weak(Value& expected, Value given, Orders... orders) const {
    return compare_exchange_strong(expected, given, orders...);
  }

  HIPIFY_HOST_DEVICE void wait(Value old, HIPIFY_ORDER) const {
    while (same_bits<word>(load(order)) == same_bits<word>(old)) {}
  }
  HIPIFY_HOST_DEVICE void notify_one() const {}
  HIPIFY_HOST_DEVICE void notify_all() const {}

#define HIPIFY_DEFINE_UPDATE(name, sign)                                                                     \
  HIPIFY_HOST_DEVICE Value fetch_##name(difference_type given, HIPIFY_ORDER) const {                         \
    return name##_to(given, order, std::integral_constant<bool, is_whole::value || has_real_add>());         \
  }                                                                                                          \
  HIPIFY_HOST_DEVICE Value operator sign##=(difference_type given) const { return Value(fetch_##name(given) sign given); } \
                                                                                                             \
 private:                                                                                                    \
  HIPIFY_HOST_DEVICE Value name##_to(difference_type given, std::memory_order order, std::true_type) const { \
    return HIPIFY_ATOMIC(fetch_##name, fetch_##name, holder_.place(), given, int(order));                    \
  }                                                                                                          \
  HIPIFY_HOST_DEVICE Value name##_to(difference_type given, std::memory_order order, std::false_type) const { \
    return update([=](Value seen) { return Value(seen sign given); }, order);                                \
  }                                                                                                          \
                                                                                                             \
 public:
  HIPIFY_DEFINE_UPDATE(add, +)
  HIPIFY_DEFINE_UPDATE(sub, -)
  HIPIFY_DEFINE_UPDATE(and, &)
  HIPIFY_DEFINE_UPDATE(or, |)
  HIPIFY_DEFINE_UPDATE(xor, ^)
#undef HIPIFY_DEFINE_UPDATE
  HIPIFY_HOST_DEVICE Value operator++() const { return *this += 1; }
  HIPIFY_HOST_DEVICE Value operator--() const { return *this -= 1; }
  HIPIFY_HOST_DEVICE Value operator++(int) const { return fetch_add(1); }
  HIPIFY_HOST_DEVICE Value operator--(int) const { return fetch_sub(1); }

  HIPIFY_HOST_DEVICE Value fetch_min(Value given, HIPIFY_ORDER) const { return extreme<true>(given, order, has_extremes()); }
  HIPIFY_HOST_DEVICE Value fetch_max(Value given, HIPIFY_ORDER) const { return extreme<false>(given, order, has_extremes()); }

 private:
#ifdef __HIP_DEVICE_COMPILE__
  // Over the bus to the host, a GPU can add whole numbers and exchange, and nothing else.
  static constexpr bool has_real_add = std::is_floating_point<Value>::value && Scope != cuda::thread_scope_system;
  using has_extremes = std::integral_constant<bool, is_whole::value && Scope != cuda::thread_scope_system>;
  template <bool IsLeast>
  HIPIFY_HOST_DEVICE Value extreme(Value given, std::memory_order order, std::true_type) const {
    return IsLeast ? HIPIFY_ATOMIC(fetch_min, , holder_.place(), given, int(order))
                   : HIPIFY_ATOMIC(fetch_max, , holder_.place(), given, int(order));
  }
#else
  static constexpr bool has_real_add = false;
  using has_extremes = std::false_type;
#endif
  template <bool IsLeast>
  HIPIFY_HOST_DEVICE Value extreme(Value given, std::memory_order order, std::false_type) const {
    return update([=](Value seen) { return (IsLeast ? given < seen : seen < given) ? given : seen; }, order);
  }
  template <class Change>
  HIPIFY_HOST_DEVICE Value update(Change changed, std::memory_order order) const {
    Value seen = load(std::memory_order_relaxed);
    while (!compare_exchange_strong(seen, changed(seen), order)) {}
    return seen;
  }
  HIPIFY_HOST_DEVICE word* address() const { return (word*)holder_.place(); }

  Holder holder_;
};

#undef HIPIFY_COMPARE
#undef HIPIFY_ATOMIC

}  // namespace atomics
}  // namespace hipify

namespace cuda {

template <class Value, thread_scope Scope = thread_scope_system>
struct atomic : hipify::atomics::operations<Value, Scope, hipify::atomics::owner<Value>> {
  atomic() = default;
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;
  HIPIFY_HOST_DEVICE constexpr atomic(Value given) : atomic::operations(given) {}
  HIPIFY_HOST_DEVICE Value operator=(Value given) { return this->store(given), given; }
};

template <class Value, thread_scope Scope = thread_scope_system>
struct atomic_ref : hipify::atomics::operations<typename ::std::remove_cv<Value>::type, Scope, hipify::atomics::borrower<Value>> {
  HIPIFY_HOST_DEVICE explicit atomic_ref(Value& variable) : atomic_ref::operations({&variable}) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;
  HIPIFY_HOST_DEVICE Value operator=(Value given) const { return this->store(given), given; }
};

namespace std {

template <class Value> using atomic = cuda::atomic<Value>;
template <class Value> using atomic_ref = cuda::atomic_ref<Value>;
using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>;
using atomic_ulong = atomic<unsigned long>;
using atomic_llong = atomic<long long>;
using atomic_ullong = atomic<unsigned long long>;
using atomic_size_t = atomic<size_t>;
using atomic_int32_t = atomic<int32_t>;
using atomic_uint32_t = atomic<uint32_t>;
using atomic_int64_t = atomic<int64_t>;
using atomic_uint64_t = atomic<uint64_t>;

struct atomic_flag {
  atomic_flag() = default;
  HIPIFY_HOST_DEVICE constexpr atomic_flag(bool given) : is_set_(given) {}
  HIPIFY_HOST_DEVICE bool test(HIPIFY_ORDER) const { return is_set_.load(order); }
  HIPIFY_HOST_DEVICE bool test_and_set(HIPIFY_ORDER) { return is_set_.exchange(1, order); }
  HIPIFY_HOST_DEVICE void clear(HIPIFY_ORDER) { is_set_.store(0, order); }

 private:
  atomic<unsigned> is_set_;
};

HIPIFY_HOST_DEVICE void atomic_thread_fence(memory_order order) { cuda::atomic_thread_fence(order, thread_scope_system); }

}  // namespace std
}  // namespace cuda
#undef HIPIFY_ORDER
#endif

#endif
