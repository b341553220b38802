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
    under gcc -Werror=incompatible-pointer-types -c tag.c
    ;;
  exec-outputs)
    under nvcc --version | grep 'release 12.0'
    under nvcc -M "${flags[@]}" sum.cu | grep include/lanes.cuh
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
  keep-find-cuda) keep && cmake -S . -B out -DUSE_HIP=ON -DOLD_MODULE=ON -Wno-dev && cmake --build out ;;
  *) exit 2 ;;
esac
