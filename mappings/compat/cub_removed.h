// The iterators and macros of CUB that hipCUB 5, of ROCm 10, has lost.
#ifndef HIPIFY_COMPAT_CUB_REMOVED_H
#define HIPIFY_COMPAT_CUB_REMOVED_H

#include <hipcub/hipcub.hpp>

#define HIPIFY_CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define HIPIFY_CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define HIPIFY_CUB_QUOTIENT_FLOOR(a, b) ((a) / (b))
#define HIPIFY_CUB_QUOTIENT_CEILING(a, b) (((a) + (b) - 1) / (b))
#define HIPIFY_CUB_ROUND_DOWN_NEAREST(a, b) (HIPIFY_CUB_QUOTIENT_FLOOR(a, b) * (b))
#define HIPIFY_CUB_ROUND_UP_NEAREST(a, b) (HIPIFY_CUB_QUOTIENT_CEILING(a, b) * (b))

namespace hipify {

#if HIPCUB_VERSION_MAJOR < 5 || defined(__HIP_PLATFORM_NVIDIA__)
using hipcub::ConstantInputIterator;
using hipcub::CountingInputIterator;
using hipcub::DiscardOutputIterator;
using hipcub::TransformInputIterator;
#else
template <class Value, class Offset = ptrdiff_t>
using ConstantInputIterator = rocprim::constant_iterator<Value, Offset>;
template <class Value, class Offset = ptrdiff_t>
using CountingInputIterator = rocprim::counting_iterator<Value, Offset>;
template <class Offset = ptrdiff_t>
using DiscardOutputIterator = rocprim::discard_iterator;
template <class Value, class Conversion, class Source, class Offset = ptrdiff_t>
using TransformInputIterator = rocprim::transform_iterator<Source, Conversion, Value>;
#endif

}  // namespace hipify

#endif
