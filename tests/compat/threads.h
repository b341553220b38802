// What the tests expect is stated over plain lists of threads, with no masks or waves.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#if defined(__HIPCC__) || defined(__NVCC__)
#include "on_device.h"
#else
#include <hip/hip_runtime.h>
#endif

#define RUN(block, ...) test::run(block, [=] __device__ { __VA_ARGS__; })

// Some threads of a run, in order. Only among its first 64 may threads be left out.
struct thread_list {
  unsigned first, length;
  std::uint64_t left_out;

  __device__ unsigned size() const { return length - std::popcount(left_out); }
  __device__ __attribute__((noinline)) unsigned operator[](unsigned rank) const {
    for (unsigned place = 0; place < 64 && place <= rank; ++place) rank += left_out >> place & 1;
    return first + rank;
  }
  __device__ unsigned back() const { return (*this)[size() - 1]; }

  template <class Chosen>
  __device__ thread_list where(Chosen chosen) const {
    thread_list found = *this;
    for (unsigned place = 0; place < length; ++place) found.left_out |= std::uint64_t(!chosen(first + place)) << place;
    return found;
  }
  template <class Test>
  __device__ bool all(Test passes) const {
    bool passed = true;
    for (unsigned rank = 0; rank < size(); ++rank) passed &= passes((*this)[rank]);
    return passed;
  }
  __device__ bool operator==(const thread_list&) const = default;
};

// A scrambled number for each thread.
inline __device__ unsigned value_of(unsigned thread) {
  const unsigned mixed = (thread + 1) * 0x9e3779b1u;
  return (mixed ^ mixed >> 15) * 0x85ebca6bu;
}

// Magnitudes differ so much that the order of a sum shows in its result.
inline __device__ float float_of(unsigned thread) { return float(int(value_of(thread))) / (1 << thread * 7 % 23); }

// The threads of the caller's aligned run of `length` that exist.
inline __device__ thread_list neighbours(unsigned length) {
  const unsigned first = test::thread() / length * length;
  return {first, std::min(length, test::thread_count() - first), 0};
}

inline __device__ unsigned rank_of(const thread_list& threads, unsigned thread) {
  unsigned rank = 0;
  while (rank < threads.size() && threads[rank] != thread) ++rank;
  return rank;
}
inline __device__ unsigned rank_in(const thread_list& threads) { return rank_of(threads, test::thread()); }

// Bit N tells whether the list's thread N passes `chosen`.
template <class Chosen>
__device__ std::uint64_t bits_by_rank(const thread_list& threads, Chosen chosen) {
  std::uint64_t bits = 0;
  for (unsigned rank = 0; rank < threads.size(); ++rank)
    if (chosen(threads[rank])) bits |= 1ull << rank;
  return bits;
}

// Combines `value_of` the threads at ranks [first, end), from left to right.
template <class Value = unsigned, class Combine>
__device__ Value fold(const thread_list& threads, unsigned first, unsigned end, Combine combine) {
  Value result = value_of(threads[first]);
  for (unsigned rank = first + 1; rank < end; ++rank)
    result = combine(result, Value(value_of(threads[rank])));
  return result;
}

// Ways for the threads of a block to leave a kernel early.
inline __device__ bool stays(unsigned pattern, unsigned thread) {
  switch (pattern) {
    case 0: return true;
    case 1: return value_of(thread) >> 20 & 1;
    case 2: return thread % 32 == 31;
    case 3: return thread >= 32;
    default: return thread % 32 < 5 || thread / 32 == 1;
  }
}
constexpr unsigned stay_patterns = 5;
