// What the tests expect is stated over plain lists of threads, with no masks or waves.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "model.h"

using thread_list = std::vector<unsigned>;

// A scrambled number for each thread.
inline unsigned value_of(unsigned thread) {
  const unsigned mixed = (thread + 1) * 0x9e3779b1u;
  return (mixed ^ mixed >> 15) * 0x85ebca6bu;
}

// Magnitudes differ so much that the order of a sum shows in its result.
inline float float_of(unsigned thread) { return float(int(value_of(thread))) / (1 << thread * 7 % 23); }

// The threads of the caller's aligned run of `length` that exist and pass `chosen`.
template <class Chosen>
thread_list neighbours(unsigned length, Chosen chosen) {
  thread_list found;
  const unsigned first = model::thread() / length * length;
  for (unsigned t = first; t < std::min(first + length, model::current().threads()); ++t)
    if (chosen(t)) found.push_back(t);
  return found;
}
inline thread_list neighbours(unsigned length) {
  return neighbours(length, [](unsigned) { return true; });
}

inline unsigned rank_in(const thread_list& threads) {
  return std::find(threads.begin(), threads.end(), model::thread()) - threads.begin();
}

// Bit N tells whether the list's thread N passes `chosen`.
template <class Chosen>
std::uint64_t bits_by_rank(const thread_list& threads, Chosen chosen) {
  std::uint64_t bits = 0;
  for (unsigned rank = 0; rank < threads.size(); ++rank)
    if (chosen(threads[rank])) bits |= 1ull << rank;
  return bits;
}

// Combines `value_of` the threads at ranks [first, end), from left to right.
template <class Value = unsigned, class Combine>
Value fold(const thread_list& threads, unsigned first, unsigned end, Combine combine) {
  Value result = value_of(threads[first]);
  for (unsigned rank = first + 1; rank < end; ++rank)
    result = combine(result, Value(value_of(threads[rank])));
  return result;
}

// Ways for the threads of a block to leave a kernel early.
inline bool stays(unsigned pattern, unsigned thread) {
  switch (pattern) {
    case 0: return true;
    case 1: return value_of(thread) >> 20 & 1;
    case 2: return thread % 32 == 31;
    case 3: return thread >= 32;
    default: return thread % 32 < 5 || thread / 32 == 1;
  }
}
constexpr unsigned stay_patterns = 5;
