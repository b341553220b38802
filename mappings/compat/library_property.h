/* The parts of a version that a program reads while it runs agree with those that its `#if`s saw. */
#ifndef HIPIFY_COMPAT_LIBRARY_PROPERTY_H
#define HIPIFY_COMPAT_LIBRARY_PROPERTY_H

#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#include "library_version.h"

/* Returns whether the question is valid. */
static __inline__ int hipify_version_part(int part, int* value, int major, int minor, int patch) {
  if (!value || part < HIP_LIBRARY_MAJOR_VERSION || part > HIP_LIBRARY_PATCH_LEVEL) return 0;
  *value = part == HIP_LIBRARY_MAJOR_VERSION ? major : part == HIP_LIBRARY_MINOR_VERSION ? minor : patch;
  return 1;
}

#endif
