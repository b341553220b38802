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
  HIPIFY_HOST_DEVICE Value* place() const volatile { return const_cast<Value*>(&held); }
  // As in CUDA, a smaller value takes four bytes.
  alignas(sizeof(Value) < 4 ? 4 : sizeof(Value)) mutable Value held;
};
template <class Value>
struct borrower {
  HIPIFY_HOST_DEVICE Value* place() const volatile { return held; }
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

  HIPIFY_HOST_DEVICE bool is_lock_free() const volatile { return true; }
  HIPIFY_HOST_DEVICE Value load(HIPIFY_ORDER) const volatile { return same_bits<Value>(HIPIFY_ATOMIC(load, load_n, address(), int(order))); }
  HIPIFY_HOST_DEVICE operator Value() const volatile { return load(); }
  HIPIFY_HOST_DEVICE void store(Value given, HIPIFY_ORDER) const volatile {
    HIPIFY_ATOMIC(store, store_n, address(), same_bits<word>(given), int(order));
  }
  HIPIFY_HOST_DEVICE Value exchange(Value given, HIPIFY_ORDER) const volatile {
    return same_bits<Value>(HIPIFY_ATOMIC(exchange, exchange_n, address(), same_bits<word>(given), int(order)));
  }

  HIPIFY_HOST_DEVICE bool compare_exchange_strong(Value& expected, Value given, std::memory_order success,
                                                  std::memory_order failure) const volatile {
    word seen = same_bits<word>(expected), wanted = same_bits<word>(given);
    if (HIPIFY_COMPARE(int(success), int(failure))) return true;
    expected = same_bits<Value>(seen);
    return false;
  }
  HIPIFY_HOST_DEVICE bool compare_exchange_strong(Value& expected, Value given, HIPIFY_ORDER) const volatile {
    const auto failure = order == std::memory_order_acq_rel   ? std::memory_order_acquire
                         : order == std::memory_order_release ? std::memory_order_relaxed
                                                              : order;
    return compare_exchange_strong(expected, given, order, failure);
  }
  template <class... Orders>
  HIPIFY_HOST_DEVICE bool compare_exchange_weak(Value& expected, Value given, Orders... orders) const volatile {
    return compare_exchange_strong(expected, given, orders...);
  }

  HIPIFY_HOST_DEVICE void wait(Value old, HIPIFY_ORDER) const volatile {
    while (same_bits<word>(load(order)) == same_bits<word>(old)) {}
  }
  HIPIFY_HOST_DEVICE void notify_one() const volatile {}
  HIPIFY_HOST_DEVICE void notify_all() const volatile {}

#define HIPIFY_DEFINE_UPDATE(name, sign)                                                                                            \
  HIPIFY_HOST_DEVICE Value fetch_##name(difference_type given, HIPIFY_ORDER) const volatile {                                       \
    return name##_to(given, order, std::integral_constant<bool, is_whole::value || has_real_add>());                                \
  }                                                                                                                                 \
  HIPIFY_HOST_DEVICE Value operator sign##=(difference_type given) const volatile { return Value(fetch_##name(given) sign given); } \
                                                                                                                                    \
 private:                                                                                                                           \
  HIPIFY_HOST_DEVICE Value name##_to(difference_type given, std::memory_order order, std::true_type) const volatile {               \
    return HIPIFY_ATOMIC(fetch_##name, fetch_##name, holder_.place(), given, int(order));                                           \
  }                                                                                                                                 \
  HIPIFY_HOST_DEVICE Value name##_to(difference_type given, std::memory_order order, std::false_type) const volatile {              \
    return update([=](Value seen) { return Value(seen sign given); }, order);                                                       \
  }                                                                                                                                 \
                                                                                                                                    \
 public:
  HIPIFY_DEFINE_UPDATE(add, +)
  HIPIFY_DEFINE_UPDATE(sub, -)
  HIPIFY_DEFINE_UPDATE(and, &)
  HIPIFY_DEFINE_UPDATE(or, |)
  HIPIFY_DEFINE_UPDATE(xor, ^)
#undef HIPIFY_DEFINE_UPDATE
  HIPIFY_HOST_DEVICE Value operator++() const volatile { return *this += 1; }
  HIPIFY_HOST_DEVICE Value operator--() const volatile { return *this -= 1; }
  HIPIFY_HOST_DEVICE Value operator++(int) const volatile { return fetch_add(1); }
  HIPIFY_HOST_DEVICE Value operator--(int) const volatile { return fetch_sub(1); }

  HIPIFY_HOST_DEVICE Value fetch_min(Value given, HIPIFY_ORDER) const volatile { return extreme<true>(given, order, has_extremes()); }
  HIPIFY_HOST_DEVICE Value fetch_max(Value given, HIPIFY_ORDER) const volatile { return extreme<false>(given, order, has_extremes()); }

 private:
#ifdef __HIP_DEVICE_COMPILE__
  // Over the bus to the host, a GPU can add whole numbers and exchange, and nothing else.
  static constexpr bool has_real_add = std::is_floating_point<Value>::value && Scope != cuda::thread_scope_system;
  using has_extremes = std::integral_constant<bool, is_whole::value && Scope != cuda::thread_scope_system>;
  template <bool IsLeast>
  HIPIFY_HOST_DEVICE Value extreme(Value given, std::memory_order order, std::true_type) const volatile {
    return IsLeast ? HIPIFY_ATOMIC(fetch_min, , holder_.place(), given, int(order))
                   : HIPIFY_ATOMIC(fetch_max, , holder_.place(), given, int(order));
  }
#else
  static constexpr bool has_real_add = false;
  using has_extremes = std::false_type;
#endif
  template <bool IsLeast>
  HIPIFY_HOST_DEVICE Value extreme(Value given, std::memory_order order, std::false_type) const volatile {
    return update([=](Value seen) { return (IsLeast ? given < seen : seen < given) ? given : seen; }, order);
  }
  template <class Change>
  HIPIFY_HOST_DEVICE Value update(Change changed, std::memory_order order) const volatile {
    Value seen = load(std::memory_order_relaxed);
    while (!compare_exchange_strong(seen, changed(seen), order)) {}
    return seen;
  }
  HIPIFY_HOST_DEVICE word* address() const volatile { return (word*)holder_.place(); }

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
  HIPIFY_HOST_DEVICE Value operator=(Value given) volatile { return this->store(given), given; }
};

template <class Value, thread_scope Scope = thread_scope_system>
struct atomic_ref : hipify::atomics::operations<typename ::std::remove_cv<Value>::type, Scope, hipify::atomics::borrower<Value>> {
  HIPIFY_HOST_DEVICE explicit atomic_ref(Value& variable) : atomic_ref::operations({&variable}) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;
  HIPIFY_HOST_DEVICE Value operator=(Value given) const { return this->store(given), given; }
};

namespace std {

using ::std::memory_order; using ::std::memory_order_acq_rel; using ::std::memory_order_acquire;
using ::std::memory_order_consume; using ::std::memory_order_relaxed; using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

template <class Value> using atomic = cuda::atomic<Value>;
template <class Value> using atomic_ref = cuda::atomic_ref<Value>;
using atomic_schar = atomic<signed char>;
using atomic_uchar = atomic<unsigned char>;
using atomic_ushort = atomic<unsigned short>;
using atomic_uint = atomic<unsigned>;
using atomic_ulong = atomic<unsigned long>;
using atomic_llong = atomic<long long>;
using atomic_ullong = atomic<unsigned long long>;
using atomic_signed_lock_free = atomic<int>;
using atomic_unsigned_lock_free = atomic<unsigned>;
#define HIPIFY_ALIAS(Value) using atomic_##Value = atomic<Value>;
HIPIFY_ALIAS(bool) HIPIFY_ALIAS(char) HIPIFY_ALIAS(short) HIPIFY_ALIAS(int) HIPIFY_ALIAS(long) HIPIFY_ALIAS(wchar_t)
HIPIFY_ALIAS(char16_t) HIPIFY_ALIAS(char32_t) HIPIFY_ALIAS(int8_t) HIPIFY_ALIAS(uint8_t) HIPIFY_ALIAS(int16_t)
HIPIFY_ALIAS(uint16_t) HIPIFY_ALIAS(int32_t) HIPIFY_ALIAS(uint32_t) HIPIFY_ALIAS(int64_t) HIPIFY_ALIAS(uint64_t)
HIPIFY_ALIAS(int_least8_t) HIPIFY_ALIAS(uint_least8_t) HIPIFY_ALIAS(int_least16_t) HIPIFY_ALIAS(uint_least16_t)
HIPIFY_ALIAS(int_least32_t) HIPIFY_ALIAS(uint_least32_t) HIPIFY_ALIAS(int_least64_t) HIPIFY_ALIAS(uint_least64_t)
HIPIFY_ALIAS(int_fast8_t) HIPIFY_ALIAS(uint_fast8_t) HIPIFY_ALIAS(int_fast16_t) HIPIFY_ALIAS(uint_fast16_t)
HIPIFY_ALIAS(int_fast32_t) HIPIFY_ALIAS(uint_fast32_t) HIPIFY_ALIAS(int_fast64_t) HIPIFY_ALIAS(uint_fast64_t)
HIPIFY_ALIAS(intptr_t) HIPIFY_ALIAS(uintptr_t) HIPIFY_ALIAS(intmax_t) HIPIFY_ALIAS(uintmax_t) HIPIFY_ALIAS(size_t)
HIPIFY_ALIAS(ptrdiff_t)
#undef HIPIFY_ALIAS

struct atomic_flag {
  atomic_flag() = default;
  HIPIFY_HOST_DEVICE constexpr atomic_flag(bool given) : is_set_(given) {}
  HIPIFY_HOST_DEVICE bool test(HIPIFY_ORDER) const volatile { return is_set_.load(order); }
  HIPIFY_HOST_DEVICE bool test_and_set(HIPIFY_ORDER) volatile { return is_set_.exchange(1, order); }
  HIPIFY_HOST_DEVICE void clear(HIPIFY_ORDER) volatile { is_set_.store(0, order); }
  HIPIFY_HOST_DEVICE void wait(bool old, HIPIFY_ORDER) const volatile { is_set_.wait(old, order); }
  HIPIFY_HOST_DEVICE void notify_one() const volatile {}
  HIPIFY_HOST_DEVICE void notify_all() const volatile {}

 private:
  atomic<unsigned> is_set_;
};

// Each function calls the member of its name. The explicit ones are given orders too.
#define HIPIFY_DEFINE_CALL(function, member)                 \
  template <class Value, thread_scope Scope, class... Given> \
  HIPIFY_HOST_DEVICE auto function(const volatile cuda::atomic<Value, Scope>* target, Given... given) { return target->member(given...); }
#define HIPIFY_DEFINE_COMPARE(function, member)                                                                    \
  template <class Value, thread_scope Scope, class... Given>                                                       \
  HIPIFY_HOST_DEVICE bool function(volatile cuda::atomic<Value, Scope>* target, Value* expected, Given... given) { \
    return target->member(*expected, given...);                                                                    \
  }
#define HIPIFY_DEFINE_FLAG(function, member) \
  template <class... Given>                  \
  HIPIFY_HOST_DEVICE auto function(const volatile atomic_flag* flag, Given... given) { return const_cast<atomic_flag*>(flag)->member(given...); }
#define HIPIFY_BOTH(KIND, prefix, member) HIPIFY_DEFINE_##KIND(prefix##_##member, member) HIPIFY_DEFINE_##KIND(prefix##_##member##_explicit, member)
HIPIFY_BOTH(CALL, atomic, load) HIPIFY_BOTH(CALL, atomic, store) HIPIFY_BOTH(CALL, atomic, exchange)
HIPIFY_BOTH(CALL, atomic, wait) HIPIFY_BOTH(CALL, atomic, fetch_add) HIPIFY_BOTH(CALL, atomic, fetch_sub)
HIPIFY_BOTH(CALL, atomic, fetch_and) HIPIFY_BOTH(CALL, atomic, fetch_or) HIPIFY_BOTH(CALL, atomic, fetch_xor)
HIPIFY_BOTH(COMPARE, atomic, compare_exchange_weak) HIPIFY_BOTH(COMPARE, atomic, compare_exchange_strong)
HIPIFY_BOTH(FLAG, atomic_flag, test) HIPIFY_BOTH(FLAG, atomic_flag, test_and_set) HIPIFY_BOTH(FLAG, atomic_flag, clear)
HIPIFY_BOTH(FLAG, atomic_flag, wait)
HIPIFY_DEFINE_CALL(atomic_init, store) HIPIFY_DEFINE_CALL(atomic_is_lock_free, is_lock_free)
HIPIFY_DEFINE_CALL(atomic_notify_one, notify_one) HIPIFY_DEFINE_CALL(atomic_notify_all, notify_all)
HIPIFY_DEFINE_FLAG(atomic_flag_notify_one, notify_one) HIPIFY_DEFINE_FLAG(atomic_flag_notify_all, notify_all)
#undef HIPIFY_BOTH
#undef HIPIFY_DEFINE_FLAG
#undef HIPIFY_DEFINE_COMPARE
#undef HIPIFY_DEFINE_CALL

HIPIFY_HOST_DEVICE void atomic_signal_fence(memory_order) { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
HIPIFY_HOST_DEVICE void atomic_thread_fence(memory_order order) { cuda::atomic_thread_fence(order, thread_scope_system); }

}  // namespace std
}  // namespace cuda
#undef HIPIFY_ORDER
#endif

#endif
