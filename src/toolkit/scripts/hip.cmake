# Builds a CUDA project for AMD: `cmake -DUSE_HIP=ON`, and `-DCMAKE_HIP_ARCHITECTURES=gfx942` for other
# GPUs. It puts a toolkit in the place of NVIDIA's whose nvcc runs HIP's compiler.
option(USE_HIP "Build for AMD GPUs" OFF)
if(NOT USE_HIP OR HIPIFY_TOOLKIT)
  return()
endif()

set(CMAKE_HIP_ARCHITECTURES "@GPUS@" CACHE STRING "The AMD GPUs to build for")
set(HIPIFY_TOOLKIT "${CMAKE_BINARY_DIR}/hipify_toolkit")
string(REPLACE ";" "," hipify_gpus "${CMAKE_HIP_ARCHITECTURES}")
execute_process(
  COMMAND bash "${CMAKE_CURRENT_LIST_DIR}/scripts/setup.sh" "${HIPIFY_TOOLKIT}" "${hipify_gpus}"
  RESULT_VARIABLE hipify_status
  OUTPUT_VARIABLE hipify_rocm_headers
  OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT hipify_status EQUAL 0)
  message(FATAL_ERROR "cannot build for AMD")
endif()

set(CMAKE_CUDA_COMPILER "${HIPIFY_TOOLKIT}/bin/nvcc" CACHE FILEPATH "The CUDA compiler" FORCE)
set(CUDAToolkit_ROOT "${HIPIFY_TOOLKIT}")
set(CUDA_TOOLKIT_ROOT_DIR "${HIPIFY_TOOLKIT}" CACHE PATH "The CUDA toolkit" FORCE)
add_definitions(-D__HIP_PLATFORM_AMD__)
include_directories(SYSTEM "${HIPIFY_TOOLKIT}/include" ${hipify_rocm_headers})
link_directories("${HIPIFY_TOOLKIT}/lib64")
