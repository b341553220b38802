// CUB's check of a status, which hipCUB has only without the exit.
#ifndef HIPIFY_COMPAT_CUB_CALLS_H
#define HIPIFY_COMPAT_CUB_CALLS_H

#include <stdlib.h>

#include <hipcub/hipcub.hpp>

// Programs use it both with a semicolon and without.
#define HIPIFY_CUB_DEBUG_EXIT(...) \
  if (HipcubDebug((__VA_ARGS__)) != hipSuccess) { ::exit(1); }

#endif
