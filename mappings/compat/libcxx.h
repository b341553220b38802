// The plain parts of libcu++: traits, limits, math, functors and utilities.
//
// AMD's own port, libhipcxx, takes the place of these helpers where it is installed.
#ifndef HIPIFY_COMPAT_LIBCXX_H
#define HIPIFY_COMPAT_LIBCXX_H

#include "libcxx_functors.h"
#include "libcxx_limits.h"
#include "libcxx_math.h"
#include "libcxx_pair.h"

#endif
