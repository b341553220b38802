// libcu++'s tuple and array.
#ifndef HIPIFY_COMPAT_LIBCXX_CONTAINERS_H
#define HIPIFY_COMPAT_LIBCXX_CONTAINERS_H

#include "libcxx_tuple.h"

#ifdef HIPIFY_REAL_LIBCXX
#include <cuda/std/array>
#else
namespace cuda {
namespace std {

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
  using reverse_iterator = ::std::reverse_iterator<Item*>;
  using const_reverse_iterator = ::std::reverse_iterator<const Item*>;

  Item items_[Count ? Count : 1];

#define HIPIFY_DEFINE_ACCESS(constness)                                                                 \
  HIPIFY_HOST_DEVICE constexpr constness Item& operator[](size_t nth) constness { return items_[nth]; } \
  HIPIFY_HOST_DEVICE constexpr constness Item& at(size_t nth) constness {                               \
    return nth < Count ? items_[nth] : (__builtin_trap(), items_[0]);                                   \
  }                                                                                                     \
  HIPIFY_HOST_DEVICE constexpr constness Item& front() constness { return items_[0]; }                  \
  HIPIFY_HOST_DEVICE constexpr constness Item& back() constness { return items_[Count - 1]; }           \
  HIPIFY_HOST_DEVICE constexpr constness Item* data() constness { return items_; }                      \
  HIPIFY_HOST_DEVICE constexpr auto rbegin() constness { return ::std::make_reverse_iterator(end()); }  \
  HIPIFY_HOST_DEVICE constexpr auto rend() constness { return ::std::make_reverse_iterator(begin()); }  \
  HIPIFY_HOST_DEVICE constexpr constness Item* begin() constness { return items_; }                     \
  HIPIFY_HOST_DEVICE constexpr constness Item* end() constness { return items_ + Count; }
  HIPIFY_DEFINE_ACCESS()
  HIPIFY_DEFINE_ACCESS(const)
#undef HIPIFY_DEFINE_ACCESS
  HIPIFY_HOST_DEVICE constexpr const Item* cbegin() const { return begin(); }
  HIPIFY_HOST_DEVICE constexpr const Item* cend() const { return end(); }
  HIPIFY_HOST_DEVICE constexpr const_reverse_iterator crbegin() const { return rbegin(); }
  HIPIFY_HOST_DEVICE constexpr const_reverse_iterator crend() const { return rend(); }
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

namespace detail {
template <class Item, class Given, size_t... Index>
HIPIFY_HOST_DEVICE constexpr array<Item, sizeof...(Index)> array_of(Given&& items, index_sequence<Index...>) {
  return {{::std::forward<Given>(items)[Index]...}};
}
}  // namespace detail
template <class Item, size_t Count>
HIPIFY_HOST_DEVICE constexpr array<remove_cv_t<Item>, Count> to_array(Item (&items)[Count]) {
  return detail::array_of<remove_cv_t<Item>>(items, make_index_sequence<Count>());
}
template <class Item, size_t Count>
HIPIFY_HOST_DEVICE constexpr array<remove_cv_t<Item>, Count> to_array(Item (&&items)[Count]) {
  return detail::array_of<remove_cv_t<Item>>(::std::move(items), make_index_sequence<Count>());
}

#ifdef __cpp_deduction_guides
HIPIFY_GUIDES(begin)
template <class Item, class... Others>
array(Item, Others...) -> array<Item, 1 + sizeof...(Others)>;
HIPIFY_GUIDES(end)
#endif

}  // namespace std
}  // namespace cuda

namespace std {
template <class Item, size_t Count>
struct tuple_size<cuda::std::array<Item, Count>> : integral_constant<size_t, Count> {};
template <size_t Index, class Item, size_t Count>
struct tuple_element<Index, cuda::std::array<Item, Count>> { using type = Item; };
}  // namespace std
#endif

#endif
