// A port names the fields in a list where HIP's struct has another order than CUDA's. clang assigns
// them by name, and would warn that they are out of order.
#ifndef HIPIFY_COMPAT_DESIGNATORS_H
#define HIPIFY_COMPAT_DESIGNATORS_H

#ifdef __clang__
#pragma clang diagnostic ignored "-Wreorder-init-list"
#endif

#endif
