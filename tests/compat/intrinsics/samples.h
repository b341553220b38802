// Operands for the value tests, and equality that sees the sign of zero.
#pragma once
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <random>
#include <vector>

static std::mt19937_64 random_bits;

template <class Target, class Source>
Target from_bits(Source source) {
  Target target;
  std::memcpy(static_cast<void*>(&target), &source, sizeof target);
  return target;
}

template <class Real>
bool same(Real a, Real b) {
  return (a != a && b != b) || (a == b && std::signbit(a) == std::signbit(b));
}

template <class Real>
std::vector<Real> edges() {
  using Limits = std::numeric_limits<Real>;
  std::vector<Real> values;
  for (Real value : {Real(0), Limits::denorm_min(), 3 * Limits::denorm_min(), Limits::min(),
                     Limits::epsilon(), Real(0.1), Real(0.5), Real(1), Real(1.5), Real(2.5), Real(3),
                     std::sqrt(Limits::min()), std::sqrt(Limits::max()), Limits::max(),
                     Limits::infinity(), Limits::quiet_NaN()}) {
    for (Real near : {value, std::nextafter(value, Real(0))}) values.insert(values.end(), {near, -near});
  }
  return values;
}

// Any bits at all, or a few bits near 1: the second kind gives ties and exact results.
template <class Real>
Real any_real() {
  if (random_bits() % 2) return from_bits<Real>(random_bits());
  const int64_t digits = int64_t(random_bits()) >> random_bits() % 64;
  return std::ldexp(Real(digits), -int(random_bits() % 64));
}
