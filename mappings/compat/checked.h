// `std::array::at` may throw, so clang keeps device code from calling it. `hipify::checked(array).at(i)`
// throws on the host as before, and stops the kernel on the device.
#ifndef HIPIFY_COMPAT_CHECKED_H
#define HIPIFY_COMPAT_CHECKED_H

#include "base.h"

#include <stddef.h>

namespace hipify {

template <class Array>
struct checked_array {
  Array& array;

  HIPIFY_HOST_DEVICE constexpr decltype(auto) at(size_t index) const {
#if defined(__HIP_DEVICE_COMPILE__)
    if (index >= array.size()) __builtin_trap();
    return array[index];
#else
    return array.at(index);
#endif
  }

  // This keeps `pointer->at(i)` as it is spelled.
  HIPIFY_HOST_DEVICE constexpr const checked_array* operator->() const { return this; }
};

template <class Array>
HIPIFY_HOST_DEVICE constexpr checked_array<Array> checked(Array& array) {
  return {array};
}

template <class Array>
HIPIFY_HOST_DEVICE constexpr checked_array<const Array> checked(const Array&& array) {
  return {array};
}

template <class Array>
HIPIFY_HOST_DEVICE constexpr checked_array<Array> checked(Array* array) {
  return {*array};
}

}  // namespace hipify

#endif
