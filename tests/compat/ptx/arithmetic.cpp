// Runs the port of arithmetic.py's statements: a number and four operands in, a result out.
#include <cstdio>

#include "on_cpu.h"

#include "arithmetic.cu"

int main() {
  int number;
  unsigned long long io[4];
  while (std::scanf("%d %llu %llu %llu %llu", &number, io, io + 1, io + 2, io + 3) == 5) {
    compute(number, io);
    std::printf("%llu\n", io[0]);
  }
}
