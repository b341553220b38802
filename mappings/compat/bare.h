// Room for an object whose constructor is not run. CUDA's generators have no constructor, and clang
// refuses hipRAND's for a variable in device or shared memory.
#ifndef HIPIFY_COMPAT_BARE_H
#define HIPIFY_COMPAT_BARE_H

#include "base.h"

namespace hipify {

template <class Object>
union bare {
  Object object;

  HIPIFY_HOST_DEVICE bare() {}
  HIPIFY_HOST_DEVICE operator Object&() { return object; }
  HIPIFY_HOST_DEVICE Object* operator&() { return &object; }
  HIPIFY_HOST_DEVICE Object& operator=(const Object& given) { return object = given; }
};

template <class Object, size_t Count>
union bare<Object[Count]> {
  Object objects[Count];

  HIPIFY_HOST_DEVICE bare() {}
  HIPIFY_HOST_DEVICE operator Object*() { return objects; }
};

}  // namespace hipify

#endif
