// libcu++'s tuple and array.
#ifndef HIPIFY_COMPAT_LIBCXX_CONTAINERS_H
#define HIPIFY_COMPAT_LIBCXX_CONTAINERS_H

#include "libcxx.h"

#ifdef HIPIFY_REAL_LIBCXX
#include <cuda/std/array>
#include <cuda/std/tuple>
#else
#include <tuple>

namespace cuda {
namespace std {

using ::std::get;

// The standard's tuple can be assigned in device code only since C++20.
template <class... Items>
struct tuple : ::std::tuple<Items...> {
  using plain = ::std::tuple<Items...>;
  tuple() = default;
  tuple(const tuple&) = default;
  tuple(tuple&&) = default;
  // clang takes an inherited constructor for the host's alone.
  template <class = void>
  HIPIFY_HOST_DEVICE constexpr tuple(const Items&... items) : plain(items...) {}
  template <class... Given, class = typename ::std::enable_if<::std::is_constructible<plain, Given...>::value>::type>
  HIPIFY_HOST_DEVICE constexpr tuple(Given&&... given) : plain(::std::forward<Given>(given)...) {}

  HIPIFY_HOST_DEVICE tuple& operator=(const tuple& given) { return assign(given, indices()); }
  template <class... Others>
  HIPIFY_HOST_DEVICE tuple& operator=(const ::std::tuple<Others...>& given) { return assign(given, indices()); }
  template <class First, class Second>
  HIPIFY_HOST_DEVICE tuple& operator=(const ::std::pair<First, Second>& given) { return assign(given, indices()); }

 private:
  using indices = ::std::index_sequence_for<Items...>;
  template <class Given, size_t... Index>
  HIPIFY_HOST_DEVICE tuple& assign(const Given& given, ::std::index_sequence<Index...>) {
    (void)::std::initializer_list<int>{((void)(::std::get<Index>(*this) = ::std::get<Index>(given)), 0)...};
    return *this;
  }
};

template <class... Items>
HIPIFY_HOST_DEVICE constexpr tuple<Items...> make_tuple(Items... items) { return tuple<Items...>(::std::move(items)...); }
template <class... Items>
HIPIFY_HOST_DEVICE constexpr tuple<Items&...> tie(Items&... items) { return tuple<Items&...>(items...); }
template <class... Items>
HIPIFY_HOST_DEVICE constexpr tuple<Items&&...> forward_as_tuple(Items&&... items) {
  return tuple<Items&&...>(::std::forward<Items>(items)...);
}

namespace detail {
template <class... Items>
HIPIFY_HOST_DEVICE constexpr ::std::tuple<Items...> plain(::std::tuple<Items...> given) { return given; }
template <class... Items>
HIPIFY_HOST_DEVICE constexpr tuple<Items...> own(::std::tuple<Items...> given) { return ::std::move(given); }
}  // namespace detail

template <class... Tuples>
HIPIFY_HOST_DEVICE constexpr auto tuple_cat(Tuples&&... tuples) {
  return detail::own(::std::tuple_cat(detail::plain(::std::forward<Tuples>(tuples))...));
}

template <class Item, size_t Count>
struct array {
  using value_type = Item;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using reference = Item&;
  using const_reference = const Item&;
  using pointer = Item*;
  using const_pointer = const Item*;
  using iterator = Item*;
  using const_iterator = const Item*;

  Item items_[Count ? Count : 1];

#define HIPIFY_DEFINE_ACCESS(constness)                                                                       \
  HIPIFY_HOST_DEVICE constexpr constness Item& operator[](size_t nth) constness { return items_[nth]; }       \
  HIPIFY_HOST_DEVICE constexpr constness Item& at(size_t nth) constness {                                     \
    return nth < Count ? items_[nth] : (__builtin_trap(), items_[0]);                                         \
  }                                                                                                           \
  HIPIFY_HOST_DEVICE constexpr constness Item& front() constness { return items_[0]; }                        \
  HIPIFY_HOST_DEVICE constexpr constness Item& back() constness { return items_[Count - 1]; }                 \
  HIPIFY_HOST_DEVICE constexpr constness Item* data() constness { return items_; }                            \
  HIPIFY_HOST_DEVICE constexpr constness Item* begin() constness { return items_; }                           \
  HIPIFY_HOST_DEVICE constexpr constness Item* end() constness { return items_ + Count; }
  HIPIFY_DEFINE_ACCESS()
  HIPIFY_DEFINE_ACCESS(const)
#undef HIPIFY_DEFINE_ACCESS
  HIPIFY_HOST_DEVICE constexpr const Item* cbegin() const { return begin(); }
  HIPIFY_HOST_DEVICE constexpr const Item* cend() const { return end(); }
  HIPIFY_HOST_DEVICE constexpr size_t size() const { return Count; }
  HIPIFY_HOST_DEVICE constexpr size_t max_size() const { return Count; }
  HIPIFY_HOST_DEVICE constexpr bool empty() const { return Count == 0; }
  HIPIFY_HOST_DEVICE constexpr void fill(const Item& given) {
    for (Item& item : *this) item = given;
  }
  HIPIFY_HOST_DEVICE void swap(array& other) { cuda::std::swap(*this, other); }

  friend HIPIFY_HOST_DEVICE constexpr bool operator==(const array& lhs, const array& rhs) {
    for (size_t nth = 0; nth != Count; ++nth)
      if (!(lhs[nth] == rhs[nth])) return false;
    return true;
  }
  friend HIPIFY_HOST_DEVICE constexpr bool operator<(const array& lhs, const array& rhs) {
    for (size_t nth = 0; nth != Count; ++nth)
      if (lhs[nth] < rhs[nth] || rhs[nth] < lhs[nth]) return lhs[nth] < rhs[nth];
    return false;
  }
  friend HIPIFY_HOST_DEVICE constexpr bool operator!=(const array& lhs, const array& rhs) { return !(lhs == rhs); }
  friend HIPIFY_HOST_DEVICE constexpr bool operator>(const array& lhs, const array& rhs) { return rhs < lhs; }
  friend HIPIFY_HOST_DEVICE constexpr bool operator<=(const array& lhs, const array& rhs) { return !(rhs < lhs); }
  friend HIPIFY_HOST_DEVICE constexpr bool operator>=(const array& lhs, const array& rhs) { return !(lhs < rhs); }
};

template <size_t Index, class Item, size_t Count>
HIPIFY_HOST_DEVICE constexpr Item& get(array<Item, Count>& items) { return items[Index]; }
template <size_t Index, class Item, size_t Count>
HIPIFY_HOST_DEVICE constexpr const Item& get(const array<Item, Count>& items) { return items[Index]; }
template <size_t Index, class Item, size_t Count>
HIPIFY_HOST_DEVICE constexpr Item&& get(array<Item, Count>&& items) { return ::std::move(items[Index]); }

#ifdef __cpp_deduction_guides
template <class... Items>
tuple(Items...) -> tuple<Items...>;
template <class Item, class... Others>
array(Item, Others...) -> array<Item, 1 + sizeof...(Others)>;
#endif

}  // namespace std
}  // namespace cuda

namespace std {
template <class... Items>
struct tuple_size<cuda::std::tuple<Items...>> : integral_constant<size_t, sizeof...(Items)> {};
template <size_t Index, class... Items>
struct tuple_element<Index, cuda::std::tuple<Items...>> : tuple_element<Index, tuple<Items...>> {};
template <class Item, size_t Count>
struct tuple_size<cuda::std::array<Item, Count>> : integral_constant<size_t, Count> {};
template <size_t Index, class Item, size_t Count>
struct tuple_element<Index, cuda::std::array<Item, Count>> { using type = Item; };
}  // namespace std
#endif

#endif
