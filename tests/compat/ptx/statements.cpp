// Runs the port of statements.cu on the CPU model.
#include "on_cpu.h"

#define ON_CPU
#include "statements.cu"

int main() {
  alignas(16) unsigned scratch[4] = {};
  for (unsigned wave_width : {32, 64}) {
    model::run({wave_width, 1}, [&] { operands(scratch); });
    model::run({wave_width, 1}, [&] { memory(scratch); });
    model::run({wave_width, 96}, [&] { lanes(scratch); });
  }
  return model::summary("PTX statements");
}
