// What `cuda::std` shares with `std`, whose constexpr functions HIP's compiler lets device code call.
// Each name is listed, because `using namespace cuda::std` would follow a directive here and find two of `pair`.
#ifndef HIPIFY_COMPAT_LIBCXX_NAMES_H
#define HIPIFY_COMPAT_LIBCXX_NAMES_H

#include "base.h"

#if defined(HIPIFY_NVIDIA) || defined(__HIP_PLATFORM_NVIDIA__)
#define HIPIFY_NVIDIA_LIBCXX 1
#elif defined(__has_include)
#if __has_include(<hip/std/version>)
#define HIPIFY_AMD_LIBCXX 1
#endif
#endif

#if defined(HIPIFY_NVIDIA_LIBCXX) || defined(HIPIFY_AMD_LIBCXX)
#define HIPIFY_REAL_LIBCXX 1
#include <cuda/std/cassert>
#include <cuda/std/cfloat>
#include <cuda/std/climits>
#include <cuda/std/cmath>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/ratio>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#else
#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <ratio>
#include <tuple>
#include <type_traits>
#include <utility>

// clang takes a deduction guide for the host's alone, unless it stands between these marks.
#ifdef __HIP__
#define HIPIFY_GUIDES_PRAGMA(words) _Pragma(#words)
#define HIPIFY_GUIDES(edge) HIPIFY_GUIDES_PRAGMA(clang force_cuda_host_device edge)
#else
#define HIPIFY_GUIDES(edge)
#endif

namespace cuda {
namespace std {

using ::std::int8_t; using ::std::uint8_t; using ::std::int16_t; using ::std::uint16_t; using ::std::int32_t;
using ::std::uint32_t; using ::std::int64_t; using ::std::uint64_t; using ::std::int_least8_t;
using ::std::uint_least8_t; using ::std::int_least16_t; using ::std::uint_least16_t; using ::std::int_least32_t;
using ::std::uint_least32_t; using ::std::int_least64_t; using ::std::uint_least64_t; using ::std::int_fast8_t;
using ::std::uint_fast8_t; using ::std::int_fast16_t; using ::std::uint_fast16_t; using ::std::int_fast32_t;
using ::std::uint_fast32_t; using ::std::int_fast64_t; using ::std::uint_fast64_t; using ::std::intptr_t;
using ::std::uintptr_t; using ::std::intmax_t; using ::std::uintmax_t; using ::std::size_t; using ::std::ptrdiff_t;
using ::std::nullptr_t; using ::std::max_align_t; using ::std::malloc; using ::std::calloc; using ::std::free;
using ::std::memcpy; using ::std::memset; using ::std::initializer_list; using ::std::move; using ::std::forward;
using ::std::declval; using ::std::move_if_noexcept; using ::std::integer_sequence; using ::std::index_sequence;
using ::std::make_integer_sequence; using ::std::make_index_sequence; using ::std::index_sequence_for;
using ::std::tuple_size; using ::std::tuple_element; using ::std::tuple_element_t; using ::std::ignore;
using ::std::min; using ::std::max;
using ::std::min_element; using ::std::max_element; using ::std::begin; using ::std::end; using ::std::cbegin;
using ::std::cend; using ::std::rbegin; using ::std::rend; using ::std::advance; using ::std::distance;
using ::std::next; using ::std::prev; using ::std::iterator_traits; using ::std::reverse_iterator;
using ::std::make_reverse_iterator; using ::std::input_iterator_tag; using ::std::output_iterator_tag;
using ::std::forward_iterator_tag; using ::std::bidirectional_iterator_tag; using ::std::random_access_iterator_tag;

using ::std::ratio; using ::std::ratio_add; using ::std::ratio_subtract; using ::std::ratio_multiply;
using ::std::ratio_divide; using ::std::atto; using ::std::femto; using ::std::pico; using ::std::nano;
using ::std::micro; using ::std::milli; using ::std::centi; using ::std::deci; using ::std::deca; using ::std::hecto;
using ::std::kilo; using ::std::mega; using ::std::giga; using ::std::tera; using ::std::peta; using ::std::exa;

using ::std::integral_constant; using ::std::true_type; using ::std::false_type;

#define HIPIFY_TYPE(name) using ::std::name; using ::std::name##_t;
HIPIFY_TYPE(enable_if) HIPIFY_TYPE(conditional) HIPIFY_TYPE(decay) HIPIFY_TYPE(common_type)
HIPIFY_TYPE(underlying_type) HIPIFY_TYPE(make_signed) HIPIFY_TYPE(make_unsigned) HIPIFY_TYPE(add_const)
HIPIFY_TYPE(add_volatile) HIPIFY_TYPE(add_cv) HIPIFY_TYPE(add_pointer) HIPIFY_TYPE(add_lvalue_reference)
HIPIFY_TYPE(add_rvalue_reference) HIPIFY_TYPE(remove_const) HIPIFY_TYPE(remove_volatile) HIPIFY_TYPE(remove_cv)
HIPIFY_TYPE(remove_pointer) HIPIFY_TYPE(remove_reference) HIPIFY_TYPE(remove_extent) HIPIFY_TYPE(remove_all_extents)
HIPIFY_TYPE(aligned_storage) HIPIFY_TYPE(aligned_union) HIPIFY_TYPE(result_of)

#if __cplusplus >= 201703L
#define HIPIFY_VALUE(name) using ::std::name; using ::std::name##_v;
#else
#define HIPIFY_VALUE(name) using ::std::name;
#endif
HIPIFY_VALUE(is_same) HIPIFY_VALUE(is_void) HIPIFY_VALUE(is_null_pointer) HIPIFY_VALUE(is_integral)
HIPIFY_VALUE(is_floating_point) HIPIFY_VALUE(is_array) HIPIFY_VALUE(is_enum) HIPIFY_VALUE(is_union)
HIPIFY_VALUE(is_class) HIPIFY_VALUE(is_function) HIPIFY_VALUE(is_pointer) HIPIFY_VALUE(is_lvalue_reference)
HIPIFY_VALUE(is_rvalue_reference) HIPIFY_VALUE(is_member_object_pointer) HIPIFY_VALUE(is_member_function_pointer)
HIPIFY_VALUE(is_fundamental) HIPIFY_VALUE(is_arithmetic) HIPIFY_VALUE(is_scalar) HIPIFY_VALUE(is_object)
HIPIFY_VALUE(is_compound) HIPIFY_VALUE(is_reference) HIPIFY_VALUE(is_member_pointer) HIPIFY_VALUE(is_const)
HIPIFY_VALUE(is_volatile) HIPIFY_VALUE(is_trivial) HIPIFY_VALUE(is_trivially_copyable) HIPIFY_VALUE(is_standard_layout)
HIPIFY_VALUE(is_pod) HIPIFY_VALUE(is_empty) HIPIFY_VALUE(is_polymorphic) HIPIFY_VALUE(is_abstract)
HIPIFY_VALUE(is_final) HIPIFY_VALUE(is_signed) HIPIFY_VALUE(is_unsigned) HIPIFY_VALUE(is_base_of)
HIPIFY_VALUE(is_convertible) HIPIFY_VALUE(is_constructible) HIPIFY_VALUE(is_default_constructible)
HIPIFY_VALUE(is_copy_constructible) HIPIFY_VALUE(is_move_constructible) HIPIFY_VALUE(is_assignable)
HIPIFY_VALUE(is_copy_assignable) HIPIFY_VALUE(is_move_assignable) HIPIFY_VALUE(is_destructible)
HIPIFY_VALUE(is_trivially_constructible) HIPIFY_VALUE(is_trivially_default_constructible)
HIPIFY_VALUE(is_trivially_copy_constructible) HIPIFY_VALUE(is_trivially_move_constructible)
HIPIFY_VALUE(is_trivially_assignable) HIPIFY_VALUE(is_trivially_copy_assignable)
HIPIFY_VALUE(is_trivially_move_assignable) HIPIFY_VALUE(is_trivially_destructible)
HIPIFY_VALUE(is_nothrow_constructible) HIPIFY_VALUE(is_nothrow_default_constructible)
HIPIFY_VALUE(is_nothrow_copy_constructible) HIPIFY_VALUE(is_nothrow_move_constructible)
HIPIFY_VALUE(is_nothrow_assignable) HIPIFY_VALUE(is_nothrow_copy_assignable) HIPIFY_VALUE(is_nothrow_move_assignable)
HIPIFY_VALUE(is_nothrow_destructible) HIPIFY_VALUE(has_virtual_destructor) HIPIFY_VALUE(alignment_of)
HIPIFY_VALUE(rank) HIPIFY_VALUE(extent) HIPIFY_VALUE(ratio_equal) HIPIFY_VALUE(ratio_not_equal)
HIPIFY_VALUE(ratio_less) HIPIFY_VALUE(ratio_less_equal) HIPIFY_VALUE(ratio_greater) HIPIFY_VALUE(ratio_greater_equal)

#if __cplusplus >= 201703L
using ::std::bool_constant; using ::std::void_t; using ::std::byte; using ::std::to_integer; using ::std::as_const;
using ::std::addressof; using ::std::clamp; using ::std::size; using ::std::data; using ::std::empty;
using ::std::tuple_size_v; using ::std::in_place; using ::std::in_place_t; using ::std::not_fn;
HIPIFY_TYPE(invoke_result)
HIPIFY_VALUE(conjunction) HIPIFY_VALUE(disjunction) HIPIFY_VALUE(negation) HIPIFY_VALUE(is_aggregate)
HIPIFY_VALUE(is_invocable) HIPIFY_VALUE(is_invocable_r) HIPIFY_VALUE(is_nothrow_invocable)
HIPIFY_VALUE(is_nothrow_invocable_r) HIPIFY_VALUE(is_swappable) HIPIFY_VALUE(is_swappable_with)
HIPIFY_VALUE(is_nothrow_swappable) HIPIFY_VALUE(is_nothrow_swappable_with)
HIPIFY_VALUE(has_unique_object_representations)
#endif
#if __cplusplus >= 202002L
using ::std::ssize;
HIPIFY_TYPE(common_reference)
HIPIFY_VALUE(is_bounded_array) HIPIFY_VALUE(is_unbounded_array) HIPIFY_VALUE(is_nothrow_convertible)
#endif
#undef HIPIFY_VALUE
#undef HIPIFY_TYPE

}  // namespace std
}  // namespace cuda
#endif

#endif
