// Runs the port of statements.cu.
#include "on_device.h"
#include "statements.cu"

int main() {
  unsigned* const scratch = test::shared_with_host<unsigned>(4);
  operands<<<1, 1>>>(scratch);
  memory<<<1, 1>>>(scratch);
  lanes<<<1, 96>>>(scratch);
  block<<<1, 64>>>(scratch);
  sinks<<<1, 32>>>(scratch);
  return test::summary("PTX statements");
}
