// hipCUB calls a functor through a const wrapper, and CUB does not.
#ifndef HIPIFY_COMPAT_CUB_FUNCTOR_H
#define HIPIFY_COMPAT_CUB_FUNCTOR_H

#include "base.h"

namespace hipify {

template <class Functor>
struct const_callable {
  mutable Functor functor;

  template <class... Arguments>
  HIPIFY_HOST_DEVICE auto operator()(Arguments&&... all) const -> decltype(functor(static_cast<Arguments&&>(all)...)) {
    return functor(static_cast<Arguments&&>(all)...);
  }
};

template <class Functor>
HIPIFY_HOST_DEVICE const_callable<Functor> callable_as_const(Functor functor) {
  return {functor};
}

}  // namespace hipify

#endif
