// PTX's timers, and the number of the multiprocessor.
#ifndef HIPIFY_COMPAT_PTX_REGISTERS_H
#define HIPIFY_COMPAT_PTX_REGISTERS_H

#include "ptx.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace ptx {

HIPIFY_DEVICE raw_bits cycles() { return clock64(); }

#ifdef HIPIFY_NVIDIA
#define HIPIFY_DEFINE_REGISTER(name, Value, type, constraint)     \
  HIPIFY_DEVICE Value name() {                                    \
    Value held;                                                   \
    asm volatile("mov." type " %0, %%" #name ";" : constraint(held)); \
    return held;                                                  \
  }
HIPIFY_DEFINE_REGISTER(globaltimer, raw_bits, "u64", "=l")
HIPIFY_DEFINE_REGISTER(smid, unsigned, "u32", "=r")
HIPIFY_DEFINE_REGISTER(nsmid, unsigned, "u32", "=r")
#undef HIPIFY_DEFINE_REGISTER
#else
// In nanoseconds. A kernel cannot ask for the rate of this clock: it is 25 MHz up to the MI200
// series, and 100 MHz on later GPUs.
HIPIFY_DEVICE raw_bits globaltimer() {
#if defined(__gfx900__) || defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__)
  return wall_clock64() * 40ull;
#else
  return wall_clock64() * 10ull;
#endif
}

// As PTX allows, the numbers have gaps. HIP puts them together from fields of 11 bits at most.
HIPIFY_DEVICE unsigned smid() { return __smid(); }
HIPIFY_DEVICE unsigned nsmid() { return 1 << 11; }
#endif

}  // namespace ptx
}  // namespace hipify
#endif

#endif
