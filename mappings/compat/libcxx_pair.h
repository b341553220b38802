// libcu++'s pair. Unlike the standard's, it is trivially copyable and may be in shared memory.
#ifndef HIPIFY_COMPAT_LIBCXX_PAIR_H
#define HIPIFY_COMPAT_LIBCXX_PAIR_H

#include "libcxx_utility.h"

#ifndef HIPIFY_REAL_LIBCXX
namespace hipify {

template <class First, class Second, bool = std::is_reference<First>::value || std::is_reference<Second>::value>
struct pair_fields {
  pair_fields() = default;
  template <class Left, class Right>
  HIPIFY_HOST_DEVICE constexpr pair_fields(Left&& left, Right&& right) : first(std::forward<Left>(left)), second(std::forward<Right>(right)) {}
  First first;
  Second second;
};
// An assignment goes through a reference.
template <class First, class Second>
struct pair_fields<First, Second, true> : pair_fields<First, Second, false> {
  template <class Left, class Right>
  HIPIFY_HOST_DEVICE constexpr pair_fields(Left&& left, Right&& right)
      : pair_fields<First, Second, false>(std::forward<Left>(left), std::forward<Right>(right)) {}
  pair_fields(const pair_fields&) = default;
  pair_fields(pair_fields&&) = default;
  HIPIFY_HOST_DEVICE constexpr pair_fields& operator=(const pair_fields& given) {
    this->first = given.first;
    this->second = given.second;
    return *this;
  }
};

}  // namespace hipify

namespace cuda {
namespace std {

template <class First, class Second>
struct pair : hipify::pair_fields<First, Second> {
 private:
  using fields = hipify::pair_fields<First, Second>;
  template <class Left, class Right>
  using if_made_of = enable_if_t<is_constructible<First, Left>::value && is_constructible<Second, Right>::value>;

 public:
  using first_type = First;
  using second_type = Second;

  // This zeroes the fields, yet clang counts it as empty and so allows it for a `__shared__` variable.
  HIPIFY_HOST_DEVICE constexpr pair() : fields() {}
  HIPIFY_HOST_DEVICE constexpr pair(const First& left, const Second& right) : fields(left, right) {}
  template <class Left = First, class Right = Second, class = if_made_of<Left, Right>>
  HIPIFY_HOST_DEVICE constexpr pair(Left&& left, Right&& right)
      : fields(::std::forward<Left>(left), ::std::forward<Right>(right)) {}
  template <class Left, class Right, class = if_made_of<const Left&, const Right&>>
  HIPIFY_HOST_DEVICE constexpr pair(const pair<Left, Right>& given) : fields(given.first, given.second) {}
  template <class Left, class Right, class = if_made_of<Left, Right>>
  HIPIFY_HOST_DEVICE constexpr pair(pair<Left, Right>&& given) : fields(::std::forward<Left>(given.first), ::std::forward<Right>(given.second)) {}
  template <class Left, class Right, class = if_made_of<const Left&, const Right&>>
  HIPIFY_HOST_DEVICE constexpr pair(const ::std::pair<Left, Right>& given) : fields(given.first, given.second) {}
  HIPIFY_HOST_DEVICE constexpr operator ::std::pair<First, Second>() const { return {this->first, this->second}; }

  template <class Left, class Right>
  HIPIFY_HOST_DEVICE constexpr pair& operator=(const pair<Left, Right>& given) {
    this->first = given.first;
    this->second = given.second;
    return *this;
  }
  HIPIFY_HOST_DEVICE constexpr void swap(pair& other) {
    cuda::std::swap(this->first, other.first);
    cuda::std::swap(this->second, other.second);
  }
};
#ifdef __cpp_deduction_guides
HIPIFY_GUIDES(begin)
template <class First, class Second>
pair(First, Second) -> pair<First, Second>;
HIPIFY_GUIDES(end)
#endif

template <class First, class Second>
HIPIFY_HOST_DEVICE constexpr pair<unwrap_ref_decay_t<First>, unwrap_ref_decay_t<Second>> make_pair(First&& first, Second&& second) {
  return {::std::forward<First>(first), ::std::forward<Second>(second)};
}
template <class First, class Second>
HIPIFY_HOST_DEVICE constexpr void swap(pair<First, Second>& lhs, pair<First, Second>& rhs) { lhs.swap(rhs); }

#define HIPIFY_DEFINE_GET(constness, reference)                                                               \
  template <size_t Index, class First, class Second, enable_if_t<Index == 0, int> = 0>                        \
  HIPIFY_HOST_DEVICE constexpr constness First reference get(constness pair<First, Second> reference both) {  \
    return static_cast<constness First reference>(both.first);                                                \
  }                                                                                                           \
  template <size_t Index, class First, class Second, enable_if_t<Index == 1, int> = 0>                        \
  HIPIFY_HOST_DEVICE constexpr constness Second reference get(constness pair<First, Second> reference both) { \
    return static_cast<constness Second reference>(both.second);                                              \
  }
HIPIFY_DEFINE_GET(, &)
HIPIFY_DEFINE_GET(, &&)
HIPIFY_DEFINE_GET(const, &)
#undef HIPIFY_DEFINE_GET

template <class A, class B, class C, class D>
HIPIFY_HOST_DEVICE constexpr bool operator==(const pair<A, B>& lhs, const pair<C, D>& rhs) {
  return lhs.first == rhs.first && lhs.second == rhs.second;
}
template <class A, class B, class C, class D>
HIPIFY_HOST_DEVICE constexpr bool operator<(const pair<A, B>& lhs, const pair<C, D>& rhs) {
  return lhs.first < rhs.first || (!(rhs.first < lhs.first) && lhs.second < rhs.second);
}
template <class A, class B, class C, class D>
HIPIFY_HOST_DEVICE constexpr bool operator!=(const pair<A, B>& lhs, const pair<C, D>& rhs) { return !(lhs == rhs); }
template <class A, class B, class C, class D>
HIPIFY_HOST_DEVICE constexpr bool operator>(const pair<A, B>& lhs, const pair<C, D>& rhs) { return rhs < lhs; }
template <class A, class B, class C, class D>
HIPIFY_HOST_DEVICE constexpr bool operator<=(const pair<A, B>& lhs, const pair<C, D>& rhs) { return !(rhs < lhs); }
template <class A, class B, class C, class D>
HIPIFY_HOST_DEVICE constexpr bool operator>=(const pair<A, B>& lhs, const pair<C, D>& rhs) { return !(lhs < rhs); }

}  // namespace std
}  // namespace cuda

namespace std {
template <class First, class Second>
struct tuple_size<cuda::std::pair<First, Second>> : integral_constant<size_t, 2> {};
template <size_t Index, class First, class Second>
struct tuple_element<Index, cuda::std::pair<First, Second>> : tuple_element<Index, pair<First, Second>> {};
}  // namespace std
#endif

#endif
