// One item in braces sets the first component of a CUDA vector, and every component of a HIP vector.
// `Type{hipify::first<Type>(item)}` keeps CUDA's meaning where only the compiler knows the types.
#ifndef HIPIFY_COMPAT_VECTOR_H
#define HIPIFY_COMPAT_VECTOR_H

#include "base.h"

#ifndef HIPIFY_NVIDIA
#include <hip/hip_vector_types.h>
#endif

#include <type_traits>

namespace hipify {
namespace vectors {

// Any other list gets its item as it was.
template <class Type, class Item, class = void>
struct first {
  static HIPIFY_HOST_DEVICE constexpr Item&& of(Item&& item) { return static_cast<Item&&>(item); }
};

// nvcc lets a number narrow.
template <class Type, class Item>
struct first<Type, Item,
             typename std::enable_if<std::is_arithmetic<Type>::value &&
                                     std::is_arithmetic<typename std::decay<Item>::type>::value>::type> {
  static HIPIFY_HOST_DEVICE constexpr Type of(Item&& item) { return static_cast<Type>(item); }
};

#ifndef HIPIFY_NVIDIA
#define HIPIFY_FIRST_OF(width, ...)                                                     \
  template <class T, class Item>                                                        \
  struct first<HIP_vector_type<T, width>, Item,                                         \
               typename std::enable_if<std::is_convertible<Item, T>::value>::type> {    \
    static HIPIFY_HOST_DEVICE constexpr HIP_vector_type<T, width> of(Item&& item) {     \
      return HIP_vector_type<T, width>(__VA_ARGS__);                                    \
    }                                                                                   \
  };
HIPIFY_FIRST_OF(1, static_cast<T>(item))
HIPIFY_FIRST_OF(2, static_cast<T>(item), T())
HIPIFY_FIRST_OF(3, static_cast<T>(item), T(), T())
HIPIFY_FIRST_OF(4, static_cast<T>(item), T(), T(), T())
#undef HIPIFY_FIRST_OF
#endif

}  // namespace vectors

template <class Type, class Item>
HIPIFY_HOST_DEVICE constexpr decltype(auto) first(Item&& item) {
  return vectors::first<typename std::decay<Type>::type, Item>::of(static_cast<Item&&>(item));
}

}  // namespace hipify

#endif
