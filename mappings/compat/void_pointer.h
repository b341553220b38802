// nvcc and g++ step a void pointer by bytes, and clang refuses. `hipify::bytewise(p) + n` does the
// same, and has the type of `p`.
#ifndef HIPIFY_COMPAT_VOID_POINTER_H
#define HIPIFY_COMPAT_VOID_POINTER_H

#include "base.h"

#include <stddef.h>

#include <type_traits>

namespace hipify {

// `Held` is a reference if the pointer is a variable.
template <class Held>
struct void_steps {
  using pointer = typename std::decay<Held>::type;
  Held held;

  HIPIFY_HOST_DEVICE pointer operator+(ptrdiff_t count) const { return (pointer)((char*)held + count); }
  HIPIFY_HOST_DEVICE pointer operator-(ptrdiff_t count) const { return (pointer)((char*)held - count); }
  template <class Void>
  HIPIFY_HOST_DEVICE ptrdiff_t operator-(Void* other) const { return (char*)held - (char*)other; }
  friend HIPIFY_HOST_DEVICE pointer operator+(ptrdiff_t count, void_steps steps) { return steps + count; }

  HIPIFY_HOST_DEVICE Held operator+=(ptrdiff_t count) const { return held = *this + count; }
  HIPIFY_HOST_DEVICE Held operator-=(ptrdiff_t count) const { return held = *this - count; }
};

template <class Pointer>
HIPIFY_HOST_DEVICE void_steps<Pointer> bytewise(Pointer&& pointer) {
  return {static_cast<Pointer&&>(pointer)};
}

}  // namespace hipify

#endif
