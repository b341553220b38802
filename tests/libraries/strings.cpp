// Kernels in strings, compiled by the real hipRTC with the options that NVRTC was given.
#include <nvrtc.h>

#include <cstdio>
#include <string>

const char* raw = R"(
extern "C" __global__ void sum(int* total) {
  int own = threadIdx.x;
  for (int reach = warpSize / 2; reach; reach /= 2) own += __shfl_down_sync(~0u, own, reach);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, own);
})";

const char* escaped =
    "#include <cuda_fp16.h>\n"
    "extern \"C\" __global__ void vote(unsigned* out, __half* in) {\n"
    "  float4 one = {1};\n"
    "  *out = __ballot_sync(~0u, __half2float(*in) > one.y) + __byte_perm(1, 2, 0x8000);\n"
    "}\n";

bool compile(nvrtcProgram program) {
  const std::string gpu = "--gpu-architecture=compute_" + std::to_string(80);
  const char* options[] = {gpu.c_str(), "--use_fast_math", "--fmad=false", "-lineinfo", "--std=c++17", "--offload-arch=gfx942",
                           "--prec-div=false", "--prec-sqrt=true", "-Xptxas=-v", "--device-int128", "--dopt=on",
                           "--minimal", "--diag-suppress=177", "-rdc=false", "-restrict"};
  const nvrtcResult status = nvrtcCompileProgram(program, sizeof options / sizeof *options, options);
  size_t bytes = 0;
  nvrtcGetProgramLogSize(program, &bytes);
  std::string log(bytes + 1, 0);
  nvrtcGetProgramLog(program, &log[0]);
  fputs(log.c_str(), stderr);
  return status == NVRTC_SUCCESS && nvrtcGetCUBINSize(program, &bytes) == NVRTC_SUCCESS && bytes > 0;
}

int main() {
  nvrtcProgram first, second;
  nvrtcCreateProgram(&first, raw, "raw.cu", 0, nullptr, nullptr);
  nvrtcCreateProgram(&second, escaped, "escaped.cu", 0, nullptr, nullptr);
  return !(compile(first) && compile(second));
}
