// Runs the port of arithmetic.py's statements: a number and four operands in, a result out.
#include <array>
#include <cstring>
#include <vector>

#include "arithmetic.cu"
#include "on_device.h"

int main() {
  std::vector<std::array<unsigned long long, 5>> trials;
  for (unsigned long long n, a, b, c, d; std::scanf("%llu %llu %llu %llu %llu", &n, &a, &b, &c, &d) == 5;)
    trials.push_back({n, a, b, c, d});
  auto* const cells = test::shared_with_host<unsigned long long>(5 * trials.size());
  std::memcpy(cells, trials.data(), trials.size() * sizeof trials[0]);
  compute<<<trials.size() / 64 + 1, 64>>>(cells, trials.size());
  test::require(hipDeviceSynchronize());
  for (std::size_t trial = 0; trial < trials.size(); ++trial) std::printf("%llu\n", cells[5 * trial + 1]);
}
