// `std::array::at` may throw, so clang keeps device code from calling it. `hipify::checked(array).at(i)`
// throws on the host as before, and stops the kernel on the device.
#ifndef HIPIFY_COMPAT_CHECKED_H
#define HIPIFY_COMPAT_CHECKED_H

#include "base.h"

#include <array>
#include <type_traits>

namespace hipify {
namespace arrays {

template <class Array>
struct view {
  Array& array;

  HIPIFY_HOST_DEVICE constexpr decltype(auto) at(std::size_t index) const {
#if defined(__HIP_DEVICE_COMPILE__)
    if (index >= array.size()) __builtin_trap();
    return array[index];
#else
    return array.at(index);
#endif
  }

  // This keeps `pointer->at(i)` as it is spelled.
  HIPIFY_HOST_DEVICE constexpr const view* operator->() const { return this; }
};

// A template may be given another container too, which stays as it is.
template <class Given, class = typename std::decay<Given>::type>
struct checker {
  static HIPIFY_HOST_DEVICE constexpr Given&& of(Given&& given) { return static_cast<Given&&>(given); }
};

template <class Given, class T, std::size_t N>
struct checker<Given, std::array<T, N>> {
  static HIPIFY_HOST_DEVICE constexpr view<typename std::remove_reference<Given>::type> of(Given&& given) {
    return {given};
  }
};

template <class Given, class Pointee>
struct checker<Given, Pointee*> {
  static HIPIFY_HOST_DEVICE constexpr auto of(Pointee* given) { return through(given, given); }

  template <class T, std::size_t N>
  static HIPIFY_HOST_DEVICE constexpr view<Pointee> through(Pointee* given, const std::array<T, N>*) {
    return {*given};
  }
  static HIPIFY_HOST_DEVICE constexpr Pointee* through(Pointee* given, const void*) { return given; }
};

}  // namespace arrays

template <class Given>
HIPIFY_HOST_DEVICE constexpr decltype(auto) checked(Given&& given) {
  return arrays::checker<Given>::of(static_cast<Given&&>(given));
}

}  // namespace hipify

#endif
