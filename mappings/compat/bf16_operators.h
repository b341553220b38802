// The comparisons of bfloat16 pairs, for a source that includes them by this name.
#ifndef HIPIFY_COMPAT_BF16_OPERATORS_H
#define HIPIFY_COMPAT_BF16_OPERATORS_H

#include "half_operators.h"

#endif
