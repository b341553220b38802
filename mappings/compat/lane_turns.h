// The lanes of an AMD wave share one program counter, so a lane that spins for a lock keeps the lane
// that holds it from running. Inside HIPIFY_ONE_LANE_AT_A_TIME { } a lane has its wave to itself.
#ifndef HIPIFY_COMPAT_LANE_TURNS_H
#define HIPIFY_COMPAT_LANE_TURNS_H

#include "wave.h"

#if defined(HIPIFY_AMD) && defined(__HIP_DEVICE_COMPILE__)
// Every lane counts the same turns, so the compiler cannot move one lane's turn out of the loop.
#define HIPIFY_ONE_LANE_AT_A_TIME                                                                \
  for (hipify::wave::lane_set hipify_waiting = hipify::wave::voters(true); hipify_waiting != 0; \
       hipify_waiting &= hipify_waiting - 1, hipify::wave::order_memory())                      \
    if (hipify::wave::self() == hipify::wave::lowest(hipify_waiting))
#else
#define HIPIFY_ONE_LANE_AT_A_TIME
#endif

#endif
