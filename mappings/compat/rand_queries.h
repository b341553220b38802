// cuRAND's version.
#ifndef HIPIFY_COMPAT_RAND_QUERIES_H
#define HIPIFY_COMPAT_RAND_QUERIES_H

#include "library_property.h"

#include <hiprand/hiprand.h>

static __inline__ hiprandStatus_t hipify_rand_property(int part, int* value) {
  const int is_valid = hipify_version_part(part, value, HIPIFY_CURAND_VER_MAJOR, HIPIFY_CURAND_VER_MINOR, HIPIFY_CURAND_VER_PATCH);
  return is_valid ? HIPRAND_STATUS_SUCCESS : HIPRAND_STATUS_OUT_OF_RANGE;
}

#endif
