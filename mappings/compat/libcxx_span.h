// libcu++'s span, which the standard has only since C++20.
#ifndef HIPIFY_COMPAT_LIBCXX_SPAN_H
#define HIPIFY_COMPAT_LIBCXX_SPAN_H

#include "libcxx_containers.h"

#ifdef HIPIFY_REAL_LIBCXX
#include <cuda/std/span>
#else
namespace cuda {
namespace std {

constexpr size_t dynamic_extent = size_t(-1);
template <class Item, size_t Extent = dynamic_extent> class span;

namespace detail {
// A span whose type has the length holds only a pointer.
template <size_t Extent>
struct span_length {
  HIPIFY_HOST_DEVICE constexpr explicit span_length(size_t) {}
  HIPIFY_HOST_DEVICE constexpr size_t size() const { return Extent; }
};
template <>
struct span_length<dynamic_extent> {
  HIPIFY_HOST_DEVICE constexpr explicit span_length(size_t count) : count_(count) {}
  HIPIFY_HOST_DEVICE constexpr size_t size() const { return count_; }

 private:
  size_t count_;
};
template <class Range> using item_of = remove_pointer_t<decltype(declval<Range&>().data())>;
}  // namespace detail

template <class Item, size_t Extent>
class span : public detail::span_length<Extent> {
  template <class Other, size_t Count>
  using if_fits = enable_if_t<is_convertible<Other (*)[], Item (*)[]>::value && (Extent == dynamic_extent || Extent == Count)>;

 public:
  using element_type = Item;
  using value_type = remove_cv_t<Item>;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = Item*;
  using const_pointer = const Item*;
  using reference = Item&;
  using const_reference = const Item&;
  using iterator = Item*;
  using reverse_iterator = ::std::reverse_iterator<Item*>;
  static constexpr size_t extent = Extent;

  template <class Same = Item, class = if_fits<Same, 0>>
  HIPIFY_HOST_DEVICE constexpr span() : span(nullptr, 0) {}
  HIPIFY_HOST_DEVICE constexpr span(Item* first, size_t count) : detail::span_length<Extent>(count), first_(first) {}
  template <class Other, class = if_fits<Other, Extent>>
  HIPIFY_HOST_DEVICE constexpr span(Item* first, Other* last) : span(first, size_t(last - first)) {}
  template <size_t Count, class = if_fits<Item, Count>>
  HIPIFY_HOST_DEVICE constexpr span(type_identity_t<Item> (&items)[Count]) : span(items, Count) {}
  template <class Other, size_t Count, class = if_fits<Other, Count>>
  HIPIFY_HOST_DEVICE constexpr span(array<Other, Count>& items) : span(items.data(), Count) {}
  template <class Other, size_t Count, class = if_fits<const Other, Count>>
  HIPIFY_HOST_DEVICE constexpr span(const array<Other, Count>& items) : span(items.data(), Count) {}
  template <class Other, size_t Count, class = if_fits<Other, Count>>
  HIPIFY_HOST_DEVICE constexpr span(const span<Other, Count>& items) : span(items.data(), items.size()) {}
  template <class Range, class = if_fits<detail::item_of<Range>, dynamic_extent>>
  HIPIFY_HOST_DEVICE constexpr span(Range&& items) : span(items.data(), items.size()) {}

  HIPIFY_HOST_DEVICE constexpr Item* data() const { return first_; }
  HIPIFY_HOST_DEVICE constexpr Item* begin() const { return first_; }
  HIPIFY_HOST_DEVICE constexpr Item* end() const { return first_ + this->size(); }
  HIPIFY_HOST_DEVICE constexpr reverse_iterator rbegin() const { return reverse_iterator(end()); }
  HIPIFY_HOST_DEVICE constexpr reverse_iterator rend() const { return reverse_iterator(begin()); }
  HIPIFY_HOST_DEVICE constexpr Item& operator[](size_t nth) const { return first_[nth]; }
  HIPIFY_HOST_DEVICE constexpr Item& front() const { return *first_; }
  HIPIFY_HOST_DEVICE constexpr Item& back() const { return end()[-1]; }
  HIPIFY_HOST_DEVICE constexpr size_t size_bytes() const { return this->size() * sizeof(Item); }
  HIPIFY_HOST_DEVICE constexpr bool empty() const { return this->size() == 0; }

  HIPIFY_HOST_DEVICE constexpr span<Item> first(size_t count) const { return {first_, count}; }
  HIPIFY_HOST_DEVICE constexpr span<Item> last(size_t count) const { return {end() - count, count}; }
  HIPIFY_HOST_DEVICE constexpr span<Item> subspan(size_t offset, size_t count = dynamic_extent) const {
    return {first_ + offset, count == dynamic_extent ? this->size() - offset : count};
  }
  template <size_t Count> HIPIFY_HOST_DEVICE constexpr span<Item, Count> first() const { return {first_, Count}; }
  template <size_t Count> HIPIFY_HOST_DEVICE constexpr span<Item, Count> last() const { return {end() - Count, Count}; }
  template <size_t Offset, size_t Count = dynamic_extent>
  HIPIFY_HOST_DEVICE constexpr span<Item, Count == dynamic_extent && Extent != dynamic_extent ? Extent - Offset : Count> subspan() const {
    return {first_ + Offset, subspan(Offset, Count).size()};
  }

 private:
  Item* first_;
};

#if __cplusplus >= 201703L
HIPIFY_GUIDES(begin)
template <class Item, class End> span(Item*, End) -> span<Item>;
template <class Item, size_t Count> span(Item (&)[Count]) -> span<Item, Count>;
template <class Item, size_t Count> span(array<Item, Count>&) -> span<Item, Count>;
template <class Item, size_t Count> span(const array<Item, Count>&) -> span<const Item, Count>;
template <class Item, size_t Count> span(span<Item, Count>) -> span<Item, Count>;
template <class Range> span(Range&&) -> span<detail::item_of<Range>>;
HIPIFY_GUIDES(end)

template <class Item, size_t Extent>
HIPIFY_HOST_DEVICE span<const byte, Extent == dynamic_extent ? Extent : Extent * sizeof(Item)> as_bytes(span<Item, Extent> items) {
  return {reinterpret_cast<const byte*>(items.data()), items.size_bytes()};
}
template <class Item, size_t Extent>
HIPIFY_HOST_DEVICE span<byte, Extent == dynamic_extent ? Extent : Extent * sizeof(Item)> as_writable_bytes(span<Item, Extent> items) {
  return {reinterpret_cast<byte*>(items.data()), items.size_bytes()};
}
#endif

}  // namespace std
}  // namespace cuda
#endif

#endif
