#!/usr/bin/env bash
# checks.sh NAME: builds a copy of this project for AMD in one way. It runs inside hip-sdk, with
# hipify-rs, ninja and meson on the PATH. Each program named `app` that it leaves is then run.
set -euo pipefail

under() { hipify-rs exec --quiet --arch gfx942 -- "$@"; }
keep() { hipify-rs --write --quiet --keep-cuda --build-files --arch gfx942; }
flags=(-Iinclude -DSCALE=2 -DOFFSET=0)

# fails_with TEXT COMMAND...
fails_with() {
  if "${@:2}" 2>said; then return 1; fi
  grep -F -- "$1" said
}

case $1 in
  exec-make)
    before=$(cat ./*.cu include/* Makefile)
    under make -j4
    [[ $(cat ./*.cu include/* Makefile) == "$before" ]]
    under make -q
    touch -d tomorrow include/lanes.cuh
    [[ $(under make -n | grep -c -- ' -dc ') == 1 ]]
    ;;
  exec-cmake) under sh -c 'cmake -S . -B out && cmake --build out -j2' ;;
  exec-ninja)
    under cmake -S . -B out -G Ninja
    ninja -C out
    [[ $(ninja -C out) == *'no work to do'* ]]
    fails_with 'other options' hipify-rs exec --arch gfx90a -- cmake --build out
    touch scale.cu
    fails_with 'other options' hipify-rs exec --arch gfx90a -- sh -c 'ninja -C out >&2'
    ;;
  exec-find-cuda) under sh -c 'cmake -S . -B out -DOLD_MODULE=ON -Wno-dev && cmake --build out' ;;
  exec-meson) under sh -c 'meson setup out && ninja -C out' ;;
  exec-one-command)
    mv include real && ln -s real include
    printf '%s\n' '-I "include"' '-D SCALE=2,OFFSET=0' >options
    under nvcc --options-file options -rdc=true main.cpp device.c sum.cu scale.cu -o app
    ;;
  exec-host-compiler)
    printf 'int main() {\n#pragma omp parallel\n{ volatile int n = 0; }\n}\n' >threads.cu
    under nvcc -Xcompiler -fopenmp -c threads.cu
    echo '"threads.o"' >objects
    under g++ @objects -fopenmp -lcudart -o threads
    printf '%s\n' 'struct holder { struct cudaGraphicsResource* held; };' '#include <cuda_runtime.h>' \
      'int drop(struct holder* it) { return cudaGraphicsUnregisterResource(it->held); }' >tag.c
    echo 'enum cudaError last;' >>tag.c
    under gcc -Werror=incompatible-pointer-types -c tag.c
    printf '#include <cuda_runtime.h>\nint main() { return cudaDeviceSynchronize(); }\n' | tee wait.hpp >wait.cpp
    under g++ -x c++ -fsyntax-only - <wait.cpp
    under g++ wait.hpp
    under /usr/bin/g++ wait.cpp -lcudart -o wait
    printf '#include <cuda_runtime.h>\n#ifndef __NVCC__\n#error\n#endif\n' >macro.cpp
    under nvcc -t12 -Xcompiler -fno-gnu-unique,-fopt-info-vec -c macro.cpp
    ;;
  exec-outputs)
    under nvcc --version | grep 'release 12.0'
    under nvcc -M "${flags[@]}" sum.cu | grep include/lanes.cuh
    [[ $(under nvcc --list-gpu-arch) == compute_80 && $(under nvcc --list-gpu-code) == sm_80 ]]
    under nvcc --help | grep Usage
    touch 'device only.h'
    printf '#ifdef __CUDA_ARCH__\n#include "device only.h"\n#endif\n' >pass.cu
    under nvcc -MMD -MP -c pass.cu
    [[ $(grep -cF 'device\ only.h' pass.d) == 2 ]]
    hipify-rs exec --arch gfx90a,gfx942 -- nvcc -MM pass.cu | grep -F 'device\ only.h'
    echo '__global__ void set(int* p) { *p = warpSize; }' >set.cpp
    for output in ptx cubin fatbin; do
      under nvcc -x cu "-$output" set.cpp
      grep -q amdgcn-amd-amdhsa--gfx942 "set.$output"
    done
    under nvcc -x cu -shared -Xcompiler -fPIC set.cpp -o libset.so
    echo 'STREAM stream = nullptr;' >value.cu
    under nvcc -DSTREAM=cudaStream_t -c value.cu
    printf '#ifndef __CUDA_NO_HALF_OPERATORS__\n#error\n#endif\n' >switch.cu
    under nvcc -D__CUDA_NO_HALF_OPERATORS__ -c switch.cu
    ;;
  exec-messages)
    echo 'int broken = undeclared;' >>include/lanes.cuh
    fails_with 'include/lanes.cuh:9:14: error' under nvcc "${flags[@]}" -dc sum.cu
    fails_with "unknown flag '--no-such-flag'" under nvcc --no-such-flag -c scale.cu
    fails_with 'no HIP compiler' env HIPCC=/no/such/hipcc hipify-rs exec --arch gfx942 -- true
    fails_with 'no AMD GPU' hipify-rs exec -- true
    printf '#include <cuda_runtime.h>\nfloat4 first = {1};\n' >host.cpp
    fails_with 'host.cpp:2:17: ' hipify-rs exec --arch gfx942 --deny warning -- g++ -c host.cpp
    ;;
  alias-headers)
    # ROCm's own headers for these take only its own compiler, or only C++.
    toolkit=$(under printenv CUDA_HOME)
    for header in "$toolkit"/include/*.h; do
      [[ ${header##*/} =~ bf16|fp8|fp4|sm_|curand_|cudnn_|cooperative ]] && continue
      echo "#include <$header>" | under g++ -x c++ -std=c++11 -fsyntax-only -I"$toolkit/include" -
    done
    ;;
  keep-make) keep && PATH=/usr/bin make -j4 USE_HIP=1 ;;
  keep-cmake) keep && PATH=/usr/bin cmake -S . -B out -DUSE_HIP=ON && PATH=/usr/bin cmake --build out ;;
  keep-reconfigured)
    keep && cmake -S . -B out -DUSE_HIP=ON -DCMAKE_HIP_ARCHITECTURES=gfx90a && cmake --build out -t sum
    cmake -S . -B out -DCMAKE_HIP_ARCHITECTURES=gfx942 && cmake --build out
    fails_with 'configured for AMD' cmake -S . -B out -DUSE_HIP=OFF
    ;;
  own-folders)
    mkdir -p "it's mine/cuda" && cd "it's mine"
    echo '__global__ void k() {}' >cuda/k.cu
    printf '#include <cuda_runtime.h>\n#ifndef __NVCC__\n#error\n#endif\n' >macro.cpp
    printf '#include <cuda_runtime.h>\nint main() { return cudaDeviceSynchronize(); }\n' >wait.cpp
    # shellcheck disable=SC2016
    printf '%b\n' 'CUDA_DIR ?= cuda' 'all:' '\t$(CUDA_HOME)/bin/nvcc -c $(CUDA_DIR)/k.cu macro.cpp' \
      '\t/usr/bin/g++ wait.cpp -lcudart' >Makefile
    under make
    hipify-rs --write --quiet --keep-cuda --build-files --arch gfx942 --root .
    make USE_HIP=1
    ;;
  keep-find-cuda) keep && cmake -S . -B out -DUSE_HIP=ON -DOLD_MODULE=ON -Wno-dev && cmake --build out ;;
  *) exit 2 ;;
esac
