/* This links with no library, and runs on a machine that has no rocTX. */
#include <nvtx3/nvToolsExt.h>

int main(void) {
  nvtxRangePushA("outer");
  nvtxMarkA("here");
  nvtxRangeEnd(nvtxRangeStartA("inner"));
  nvtxRangePop();
  return 0;
}
