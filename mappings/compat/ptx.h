// The registers of inline PTX, and the instructions that move and compare them.
#ifndef HIPIFY_COMPAT_PTX_H
#define HIPIFY_COMPAT_PTX_H

#include "base.h"

#ifdef HIPIFY_GPU
#include <type_traits>

// An operand may be uninitialised, and the optimiser must not remove the path for that.
#if defined(HIPIFY_AMD) && defined(__clang__)
#define HIPIFY_PTX_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define HIPIFY_PTX_MAYBE_UNSET
#endif

namespace hipify {
namespace ptx {

using raw_bits = unsigned long long;

namespace detail {

template <class Target, class Source>
HIPIFY_DEVICE Target same_bits(Source given) {
  static_assert(sizeof(Target) == sizeof(Source), "the sizes must agree");
  Target copied;
  __builtin_memcpy(&copied, &given, sizeof copied);
  return copied;
}

template <class Value>
struct encoding {
  static HIPIFY_DEVICE raw_bits pack(Value given) { return (raw_bits)given; }
  static HIPIFY_DEVICE Value unpack(raw_bits held) { return (Value)held; }
};
template <>
struct encoding<float> {
  static HIPIFY_DEVICE raw_bits pack(float given) { return same_bits<unsigned>(given); }
  static HIPIFY_DEVICE float unpack(raw_bits held) { return same_bits<float>(unsigned(held)); }
};
template <>
struct encoding<double> {
  static HIPIFY_DEVICE raw_bits pack(double given) { return same_bits<raw_bits>(given); }
  static HIPIFY_DEVICE double unpack(raw_bits held) { return same_bits<double>(held); }
};

}  // namespace detail

// A register has bits and no type. An integer, float or pointer goes in and comes out unconverted,
// and an instruction reads as many of the low bits as its type has.
class reg {
 public:
  HIPIFY_DEVICE reg() : held_(0) {}
  // In a member function, clang applies the attribute to the parameter before.
  template <class Value>
  HIPIFY_DEVICE reg(Value given, HIPIFY_PTX_MAYBE_UNSET int = 0) : held_(detail::encoding<Value>::pack(given)) {}
  template <class Value, class = typename std::enable_if<std::is_scalar<Value>::value>::type>
  HIPIFY_DEVICE operator Value() const { return detail::encoding<Value>::unpack(held_); }

 private:
  raw_bits held_;
};

template <class Value>
HIPIFY_DEVICE Value as(reg source) { return source; }

namespace detail {

template <class... Values>
struct output_list {
  HIPIFY_DEVICE void read_into(reg*) const {}
  HIPIFY_DEVICE void write_from(const reg*) const {}
};
template <class Value, class... Others>
struct output_list<Value, Others...> {
  HIPIFY_DEVICE output_list(Value& variable, Others&... others) : variable_(variable), others_(others...) {}
  HIPIFY_DEVICE void read_into(reg* registers) const {
    *registers = variable_;
    others_.read_into(registers + 1);
  }
  HIPIFY_DEVICE void write_from(const reg* registers) const {
    variable_ = *registers;
    others_.write_from(registers + 1);
  }

  Value& variable_;
  output_list<Others...> others_;
};

}  // namespace detail

// A temporary stands for the destination `_`, and lasts until the instruction has written it.
template <class... Values>
HIPIFY_DEVICE detail::output_list<typename std::remove_reference<Values>::type...> outputs(Values&&... variables) {
  return {variables...};
}

// An asm statement: reads the operands into registers, runs the body, and then writes the outputs.
template <class Body, class... Outputs, class... Inputs>
HIPIFY_DEVICE void run(Body instructions, const detail::output_list<Outputs...>& results,
                       HIPIFY_PTX_MAYBE_UNSET Inputs... given) {
  reg registers[] = {typename std::conditional<true, reg, Outputs>::type()..., reg(given)..., reg()};
  results.read_into(registers);
  instructions(registers);
  results.write_from(registers);
}

// An empty asm statement: the optimiser must have the operand's value here, and forgets an output's.
template <class Value>
HIPIFY_DEVICE void pin_output(Value& variable) {
  raw_bits held = reg(variable);
#if defined(HIPIFY_NVIDIA)
  asm volatile("" : "+l"(held) : : "memory");
#elif defined(__HIP_DEVICE_COMPILE__)
  asm volatile("" : "+v"(held) : : "memory");
#endif
  variable = reg(held);
}
template <class Value>
HIPIFY_DEVICE void pin_input(HIPIFY_PTX_MAYBE_UNSET Value given) { ptx::pin_output(given); }

// Two or four parts, the lowest first.
template <class Part>
HIPIFY_DEVICE reg pack(reg low_part, reg high_part) {
  return raw_bits(as<Part>(low_part)) | raw_bits(as<Part>(high_part)) << 8 * sizeof(Part);
}
template <class Part>
HIPIFY_DEVICE reg pack(reg part_0, reg part_1, reg part_2, reg part_3) {
  return as<raw_bits>(pack<Part>(part_0, part_1)) |
         as<raw_bits>(pack<Part>(part_2, part_3)) << 16 * sizeof(Part);
}
template <class Part, class Low, class High>
HIPIFY_DEVICE void unpack(Low&& low_part, High&& high_part, reg whole) {
  low_part = reg(as<Part>(whole));
  high_part = reg(Part(as<raw_bits>(whole) >> 8 * sizeof(Part)));
}
template <class Part, class Part0, class Part1, class Part2, class Part3>
HIPIFY_DEVICE void unpack(Part0&& part_0, Part1&& part_1, Part2&& part_2, Part3&& part_3, reg whole) {
  ptx::unpack<Part>(part_0, part_1, whole);
  ptx::unpack<Part>(part_2, part_3, as<raw_bits>(whole) >> 16 * sizeof(Part));
}

// A comparison is the set of outcomes for which it holds.
enum comparison {
  is_lt = 1, is_eq = 2, is_gt = 4, is_nan = 8,
  is_le = is_lt | is_eq, is_ge = is_gt | is_eq, is_ne = is_lt | is_gt, is_num = is_le | is_gt,
  is_ltu = is_lt | is_nan, is_leu = is_le | is_nan, is_equ = is_eq | is_nan,
  is_gtu = is_gt | is_nan, is_geu = is_ge | is_nan, is_neu = is_ne | is_nan,
  is_lo = is_lt, is_ls = is_le, is_hi = is_gt, is_hs = is_ge,
};

template <class Value>
HIPIFY_DEVICE bool compare(comparison holds_for, reg lhs, reg rhs) {
  const Value left_value = lhs, right_value = rhs;
  return holds_for & (left_value < right_value    ? is_lt
                      : left_value > right_value  ? is_gt
                      : left_value == right_value ? is_eq
                                                  : is_nan);
}

HIPIFY_DEVICE reg selp(reg if_true, reg if_false, bool chosen) { return chosen ? if_true : if_false; }

HIPIFY_DEVICE bool pred_and(bool lhs, bool rhs) { return lhs && rhs; }
HIPIFY_DEVICE bool pred_or(bool lhs, bool rhs) { return lhs || rhs; }
HIPIFY_DEVICE bool pred_xor(bool lhs, bool rhs) { return lhs != rhs; }

}  // namespace ptx
}  // namespace hipify
#endif

#endif
