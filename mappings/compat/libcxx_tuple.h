// libcu++'s tuple. Unlike the standard's, it is trivially copyable and may be in shared memory.
#ifndef HIPIFY_COMPAT_LIBCXX_TUPLE_H
#define HIPIFY_COMPAT_LIBCXX_TUPLE_H

#include "libcxx.h"

#ifdef HIPIFY_REAL_LIBCXX
#include <cuda/std/tuple>
#else
namespace hipify {
namespace tuples {

struct from_items {};

template <size_t Index, class Item, bool = std::is_reference<Item>::value>
struct slot {
  slot() = default;
  template <class Given>
  HIPIFY_HOST_DEVICE constexpr slot(from_items, Given&& given) : item(std::forward<Given>(given)) {}
  Item item;
};
// An assignment goes through a reference.
template <size_t Index, class Item>
struct slot<Index, Item, true> {
  HIPIFY_HOST_DEVICE constexpr slot(from_items, Item given) : item(static_cast<Item>(given)) {}
  slot(const slot&) = default;
  slot(slot&&) = default;
  HIPIFY_HOST_DEVICE constexpr slot& operator=(const slot& given) { return (void)(item = given.item), *this; }
  Item item;
};

template <class Indices, class... Items> struct slots;
template <size_t... Index, class... Items>
struct slots<std::index_sequence<Index...>, Items...> : slot<Index, Items>... {
  slots() = default;
  template <class... Given>
  HIPIFY_HOST_DEVICE constexpr slots(from_items, Given&&... given) : slot<Index, Items>(from_items(), std::forward<Given>(given))... {}
};

template <class Given>
using indices_of = std::make_index_sequence<std::tuple_size<std::remove_reference_t<Given>>::value>;

template <class Item, class... Items>
HIPIFY_HOST_DEVICE constexpr size_t index_of() {
  const bool is_it[] = {std::is_same<Item, Items>::value...};
  size_t nth = 0;
  while (!is_it[nth]) ++nth;
  return nth;
}

template <class... Items> struct list {};
template <class Made, class Given, class = void> struct are_made_of : std::false_type {};
template <class... Items, class... Given>
struct are_made_of<list<Items...>, list<Given...>, std::enable_if_t<sizeof...(Items) == sizeof...(Given)>>
    : std::is_same<list<typename std::is_constructible<Items, Given>::type...>, list<std::conditional_t<true, std::true_type, Given>...>> {};

}  // namespace tuples
}  // namespace hipify

namespace cuda {
namespace std {

template <class... Items> class tuple;

#define HIPIFY_DEFINE_GET(constness, reference)                                                                                 \
  template <size_t Index, class... Items, class Item = tuple_element_t<Index, ::std::tuple<Items...>>>                          \
  HIPIFY_HOST_DEVICE constexpr constness Item reference get(constness tuple<Items...> reference items) {                        \
    return static_cast<constness Item reference>(static_cast<constness hipify::tuples::slot<Index, Item>&>(items.slots_).item); \
  }                                                                                                                             \
  template <class Item, class... Items>                                                                                         \
  HIPIFY_HOST_DEVICE constexpr constness Item reference get(constness tuple<Items...> reference items) {                        \
    return static_cast<constness Item reference>(cuda::std::get<hipify::tuples::index_of<Item, Items...>()>(items));            \
  }
HIPIFY_DEFINE_GET(, &)
HIPIFY_DEFINE_GET(, &&)
HIPIFY_DEFINE_GET(const, &)
#undef HIPIFY_DEFINE_GET

template <class... Items>
class tuple {
  using indices = index_sequence_for<Items...>;
  using from_items = hipify::tuples::from_items;
  template <class... Given>
  using is_made_of = hipify::tuples::are_made_of<hipify::tuples::list<Items...>, hipify::tuples::list<Given...>>;
  template <class... Given>
  using is_itself = is_same<hipify::tuples::list<decay_t<Given>...>, hipify::tuples::list<tuple>>;
  template <class... Given>
  using if_made_of = enable_if_t<conditional_t<is_itself<Given...>::value, false_type, is_made_of<Given...>>::value>;

 public:
  // This zeroes the items, yet clang counts it as empty and so allows it for a `__shared__` variable.
  HIPIFY_HOST_DEVICE constexpr tuple() : slots_() {}
  template <class = void>
  HIPIFY_HOST_DEVICE constexpr tuple(const Items&... items) : slots_(from_items(), items...) {}
  template <class... Given, class = if_made_of<Given...>>
  HIPIFY_HOST_DEVICE constexpr tuple(Given&&... given) : slots_(from_items(), ::std::forward<Given>(given)...) {}
  template <class... Others, class = if_made_of<const Others&...>>
  HIPIFY_HOST_DEVICE constexpr tuple(const tuple<Others...>& given) : tuple(from_items(), indices(), given) {}
  template <class... Others, class = if_made_of<Others...>>
  HIPIFY_HOST_DEVICE constexpr tuple(tuple<Others...>&& given) : tuple(from_items(), indices(), ::std::move(given)) {}
  template <class First, class Second, class = if_made_of<const First&, const Second&>>
  HIPIFY_HOST_DEVICE constexpr tuple(const pair<First, Second>& given) : slots_(from_items(), given.first, given.second) {}

  template <class... Others, class = enable_if_t<sizeof...(Others) == sizeof...(Items)>>
  HIPIFY_HOST_DEVICE constexpr tuple& operator=(const tuple<Others...>& given) { return assign(given, indices()); }
  template <class... Others, class = enable_if_t<sizeof...(Others) == sizeof...(Items)>>
  HIPIFY_HOST_DEVICE constexpr tuple& operator=(tuple<Others...>&& given) { return assign(::std::move(given), indices()); }
  template <class First, class Second>
  HIPIFY_HOST_DEVICE constexpr tuple& operator=(const pair<First, Second>& given) { return assign(given, indices()); }
  HIPIFY_HOST_DEVICE constexpr void swap(tuple& other) { swap(other, indices()); }

  hipify::tuples::slots<indices, Items...> slots_;

 private:
  template <size_t... Index, class Given>
  HIPIFY_HOST_DEVICE constexpr tuple(from_items, index_sequence<Index...>, Given&& given)
      : slots_(from_items(), cuda::std::get<Index>(::std::forward<Given>(given))...) {}
  template <class Given, size_t... Index>
  HIPIFY_HOST_DEVICE constexpr tuple& assign(Given&& given, index_sequence<Index...>) {
    (void)initializer_list<int>{((void)(cuda::std::get<Index>(*this) = cuda::std::get<Index>(::std::forward<Given>(given))), 0)...};
    return *this;
  }
  template <size_t... Index>
  HIPIFY_HOST_DEVICE constexpr void swap(tuple& other, index_sequence<Index...>) {
    (void)initializer_list<int>{(cuda::std::swap(cuda::std::get<Index>(*this), cuda::std::get<Index>(other)), 0)...};
  }
};
#ifdef __cpp_deduction_guides
HIPIFY_GUIDES(begin)
template <class... Items>
tuple(Items...) -> tuple<Items...>;
template <class First, class Second>
tuple(pair<First, Second>) -> tuple<First, Second>;
HIPIFY_GUIDES(end)
#endif

template <class... Items>
HIPIFY_HOST_DEVICE constexpr tuple<unwrap_ref_decay_t<Items>...> make_tuple(Items&&... items) {
  return tuple<unwrap_ref_decay_t<Items>...>(::std::forward<Items>(items)...);
}
template <class... Items>
HIPIFY_HOST_DEVICE constexpr tuple<Items&...> tie(Items&... items) { return tuple<Items&...>(items...); }
template <class... Items>
HIPIFY_HOST_DEVICE constexpr tuple<Items&&...> forward_as_tuple(Items&&... items) {
  return tuple<Items&&...>(::std::forward<Items>(items)...);
}
template <class... Items>
HIPIFY_HOST_DEVICE constexpr void swap(tuple<Items...>& lhs, tuple<Items...>& rhs) { lhs.swap(rhs); }

}  // namespace std
}  // namespace cuda

namespace hipify {
namespace tuples {

// The `get` of an array is declared later, and is found by its argument.
using cuda::std::get;

template <class Function, class Given, size_t... Index>
HIPIFY_HOST_DEVICE constexpr decltype(auto) spread(Function&& function, Given&& given, std::index_sequence<Index...>) {
  return cuda::std::invoke(std::forward<Function>(function), get<Index>(std::forward<Given>(given))...);
}
template <class Made, class Given, size_t... Index>
HIPIFY_HOST_DEVICE constexpr Made make(Given&& given, std::index_sequence<Index...>) { return Made(get<Index>(std::forward<Given>(given))...); }

template <class Left, class Right, size_t... Early, size_t... Late>
HIPIFY_HOST_DEVICE constexpr auto join(Left&& lhs, Right&& rhs, std::index_sequence<Early...>, std::index_sequence<Late...>) {
  using Joined = cuda::std::tuple<std::tuple_element_t<Early, std::decay_t<Left>>..., std::tuple_element_t<Late, std::decay_t<Right>>...>;
  return Joined(get<Early>(std::forward<Left>(lhs))..., get<Late>(std::forward<Right>(rhs))...);
}
template <class Joined>
HIPIFY_HOST_DEVICE constexpr Joined join_all(Joined joined) { return joined; }
template <class Joined, class Next, class... Others>
HIPIFY_HOST_DEVICE constexpr auto join_all(Joined joined, Next&& next, Others&&... others) {
  return tuples::join_all(tuples::join(std::move(joined), std::forward<Next>(next), indices_of<Joined>(), indices_of<Next>()),
                          std::forward<Others>(others)...);
}

template <class Left, class Right, size_t... Index>
HIPIFY_HOST_DEVICE constexpr bool are_equal(const Left& lhs, const Right& rhs, std::index_sequence<Index...>) {
  bool holds = true;
  (void)std::initializer_list<bool>{(holds = holds && get<Index>(lhs) == get<Index>(rhs))...};
  return holds;
}
template <class Left, class Right, size_t... Index>
HIPIFY_HOST_DEVICE constexpr bool is_less(const Left& lhs, const Right& rhs, std::index_sequence<Index...>) {
  int order = 0;
  (void)std::initializer_list<int>{(order = order ? order : get<Index>(lhs) < get<Index>(rhs) ? -1 : get<Index>(rhs) < get<Index>(lhs))...};
  return order < 0;
}

}  // namespace tuples
}  // namespace hipify

namespace cuda {
namespace std {

template <class Function, class Given>
HIPIFY_HOST_DEVICE constexpr decltype(auto) apply(Function&& function, Given&& given) {
  return hipify::tuples::spread(::std::forward<Function>(function), ::std::forward<Given>(given), hipify::tuples::indices_of<Given>());
}
template <class Made, class Given>
HIPIFY_HOST_DEVICE constexpr Made make_from_tuple(Given&& given) {
  return hipify::tuples::make<Made>(::std::forward<Given>(given), hipify::tuples::indices_of<Given>());
}
template <class... Tuples>
HIPIFY_HOST_DEVICE constexpr auto tuple_cat(Tuples&&... tuples) { return hipify::tuples::join_all(tuple<>(), ::std::forward<Tuples>(tuples)...); }

template <class... Left, class... Right>
HIPIFY_HOST_DEVICE constexpr bool operator==(const tuple<Left...>& lhs, const tuple<Right...>& rhs) {
  static_assert(sizeof...(Left) == sizeof...(Right), "the tuples differ in size");
  return hipify::tuples::are_equal(lhs, rhs, index_sequence_for<Left...>());
}
template <class... Left, class... Right>
HIPIFY_HOST_DEVICE constexpr bool operator<(const tuple<Left...>& lhs, const tuple<Right...>& rhs) {
  static_assert(sizeof...(Left) == sizeof...(Right), "the tuples differ in size");
  return hipify::tuples::is_less(lhs, rhs, index_sequence_for<Left...>());
}
template <class... Left, class... Right>
HIPIFY_HOST_DEVICE constexpr bool operator!=(const tuple<Left...>& lhs, const tuple<Right...>& rhs) { return !(lhs == rhs); }
template <class... Left, class... Right>
HIPIFY_HOST_DEVICE constexpr bool operator>(const tuple<Left...>& lhs, const tuple<Right...>& rhs) { return rhs < lhs; }
template <class... Left, class... Right>
HIPIFY_HOST_DEVICE constexpr bool operator<=(const tuple<Left...>& lhs, const tuple<Right...>& rhs) { return !(rhs < lhs); }
template <class... Left, class... Right>
HIPIFY_HOST_DEVICE constexpr bool operator>=(const tuple<Left...>& lhs, const tuple<Right...>& rhs) { return !(lhs < rhs); }

}  // namespace std
}  // namespace cuda

namespace std {
template <class... Items>
struct tuple_size<cuda::std::tuple<Items...>> : integral_constant<size_t, sizeof...(Items)> {};
template <size_t Index, class... Items>
struct tuple_element<Index, cuda::std::tuple<Items...>> : tuple_element<Index, tuple<Items...>> {};
}  // namespace std
#endif

#endif
