// libcu++'s utilities that the standard lacks before C++20 or C++23, or has for the host alone.
#ifndef HIPIFY_COMPAT_LIBCXX_UTILITY_H
#define HIPIFY_COMPAT_LIBCXX_UTILITY_H

#include "libcxx_names.h"

#ifndef HIPIFY_REAL_LIBCXX
namespace cuda {
namespace std {

template <class Value> struct type_identity { using type = Value; };
template <class Value> using type_identity_t = typename type_identity<Value>::type;
template <class Value> struct remove_cvref : ::std::remove_cv<typename ::std::remove_reference<Value>::type> {};
template <class Value> using remove_cvref_t = typename remove_cvref<Value>::type;

struct identity {
  using is_transparent = void;
  template <class Value>
  HIPIFY_HOST_DEVICE constexpr Value&& operator()(Value&& given) const { return static_cast<Value&&>(given); }
};

template <class Value, class Given = Value>
HIPIFY_HOST_DEVICE constexpr Value exchange(Value& variable, Given&& given) {
  Value before = ::std::move(variable);
  variable = ::std::forward<Given>(given);
  return before;
}
// The two parameters differ so that `std::swap` wins where a call finds both.
template <class Left, class Right, class = typename ::std::enable_if<::std::is_same<Left, Right>::value>::type>
HIPIFY_HOST_DEVICE constexpr void swap(Left& lhs, Right& rhs) { rhs = cuda::std::exchange(lhs, ::std::move(rhs)); }
template <class Left, class Right, size_t Count, class = enable_if_t<is_same<Left, Right>::value>>
HIPIFY_HOST_DEVICE constexpr void swap(Left (&lhs)[Count], Right (&rhs)[Count]) {
  for (size_t nth = 0; nth != Count; ++nth) swap(lhs[nth], rhs[nth]);
}

template <class Enum>
HIPIFY_HOST_DEVICE constexpr underlying_type_t<Enum> to_underlying(Enum given) { return static_cast<underlying_type_t<Enum>>(given); }
[[noreturn]] HIPIFY_HOST_DEVICE void unreachable() { __builtin_unreachable(); }
HIPIFY_HOST_DEVICE constexpr bool is_constant_evaluated() { return __builtin_is_constant_evaluated(); }

template <class Left, class Right>
HIPIFY_HOST_DEVICE constexpr bool cmp_less(Left lhs, Right rhs) {
  using Bits = make_unsigned_t<decltype(lhs + rhs)>;
  return (lhs < Left()) != (rhs < Right()) ? lhs < Left() : Bits(lhs) < Bits(rhs);
}
#define HIPIFY_DEFINE_COMPARISON(name, holds) \
  template <class Left, class Right>          \
  HIPIFY_HOST_DEVICE constexpr bool name(Left lhs, Right rhs) { return holds; }
HIPIFY_DEFINE_COMPARISON(cmp_greater, cuda::std::cmp_less(rhs, lhs))
HIPIFY_DEFINE_COMPARISON(cmp_less_equal, !cuda::std::cmp_less(rhs, lhs))
HIPIFY_DEFINE_COMPARISON(cmp_greater_equal, !cuda::std::cmp_less(lhs, rhs))
HIPIFY_DEFINE_COMPARISON(cmp_not_equal, cuda::std::cmp_less(lhs, rhs) || cuda::std::cmp_less(rhs, lhs))
HIPIFY_DEFINE_COMPARISON(cmp_equal, !cuda::std::cmp_not_equal(lhs, rhs))
#undef HIPIFY_DEFINE_COMPARISON
template <class Target, class Given>
HIPIFY_HOST_DEVICE constexpr bool in_range(Given given) {
  return !cuda::std::cmp_less(given, ::std::numeric_limits<Target>::min()) &&
         !cuda::std::cmp_less(::std::numeric_limits<Target>::max(), given);
}

template <class Value> class reference_wrapper;
template <class Value> struct unwrap_reference { using type = Value; };
template <class Value> struct unwrap_reference<reference_wrapper<Value>> { using type = Value&; };
template <class Value> struct unwrap_ref_decay : unwrap_reference<decay_t<Value>> {};
template <class Value> using unwrap_reference_t = typename unwrap_reference<Value>::type;
template <class Value> using unwrap_ref_decay_t = typename unwrap_ref_decay<Value>::type;

}  // namespace std
}  // namespace cuda

namespace hipify {

// A member's object may be given as itself, by a pointer or in a wrapper.
template <class Class, class Given, class = std::enable_if_t<std::is_base_of<Class, std::decay_t<Given>>::value>>
HIPIFY_HOST_DEVICE constexpr Given&& owner_of(Given&& given) { return std::forward<Given>(given); }
template <class Class, class Given, class = std::enable_if_t<!std::is_base_of<Class, std::decay_t<Given>>::value>>
HIPIFY_HOST_DEVICE constexpr auto owner_of(Given&& given) -> decltype(*given) { return *given; }
template <class Class, class Value>
HIPIFY_HOST_DEVICE constexpr Value& owner_of(cuda::std::reference_wrapper<Value> given) { return given.get(); }

}  // namespace hipify

namespace cuda {
namespace std {

#define HIPIFY_RETURNS(...) ->decltype(__VA_ARGS__) { return __VA_ARGS__; }
template <class Function, class... Arguments>
HIPIFY_HOST_DEVICE constexpr auto invoke(Function&& function, Arguments&&... arguments)
    HIPIFY_RETURNS(::std::forward<Function>(function)(::std::forward<Arguments>(arguments)...))
template <class Member, class Class, class Object, class... Arguments, class = enable_if_t<is_function<Member>::value>>
HIPIFY_HOST_DEVICE constexpr auto invoke(Member Class::*member, Object&& object, Arguments&&... arguments)
    HIPIFY_RETURNS((hipify::owner_of<Class>(::std::forward<Object>(object)).*member)(::std::forward<Arguments>(arguments)...))
template <class Member, class Class, class Object, class = enable_if_t<!is_function<Member>::value>>
HIPIFY_HOST_DEVICE constexpr auto invoke(Member Class::*member, Object&& object)
    HIPIFY_RETURNS(hipify::owner_of<Class>(::std::forward<Object>(object)).*member)
#undef HIPIFY_RETURNS

template <class Value>
class reference_wrapper {
 public:
  using type = Value;
  HIPIFY_HOST_DEVICE constexpr reference_wrapper(Value& given) : held_(__builtin_addressof(given)) {}
  HIPIFY_HOST_DEVICE constexpr operator Value&() const { return *held_; }
  HIPIFY_HOST_DEVICE constexpr Value& get() const { return *held_; }
  template <class... Arguments>
  HIPIFY_HOST_DEVICE constexpr decltype(auto) operator()(Arguments&&... arguments) const {
    return cuda::std::invoke(*held_, ::std::forward<Arguments>(arguments)...);
  }

 private:
  Value* held_;
};
template <class Value> HIPIFY_HOST_DEVICE constexpr reference_wrapper<Value> ref(Value& given) { return given; }
template <class Value> HIPIFY_HOST_DEVICE constexpr reference_wrapper<Value> ref(reference_wrapper<Value> given) { return given; }
template <class Value> HIPIFY_HOST_DEVICE constexpr reference_wrapper<const Value> cref(const Value& given) { return given; }
template <class Value> HIPIFY_HOST_DEVICE constexpr reference_wrapper<const Value> cref(reference_wrapper<Value> given) { return given.get(); }

}  // namespace std
}  // namespace cuda
#endif

#endif
