// HIP's headers as they are on its NVIDIA platform, as far as these tests need them.
#include <cuda_runtime.h>
