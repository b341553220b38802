# Builds a CUDA project for AMD: `cmake -DUSE_HIP=ON`, and `-DCMAKE_HIP_ARCHITECTURES=gfx942` for other
# GPUs. It puts a toolkit in the place of NVIDIA's whose nvcc runs HIP's compiler.
option(USE_HIP "Build for AMD GPUs" OFF)
if(HIPIFY_TOOLKIT)
  return()
endif()

# CMake keeps the toolkit that it found first, so a build folder serves one vendor.
set(hipify_found "${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/CMakeCUDACompiler.cmake")
if(NOT USE_HIP)
  if(CMAKE_CUDA_COMPILER MATCHES "/hipify_toolkit/bin/nvcc$")
    message(FATAL_ERROR "This folder was configured for AMD. Use a new build folder for USE_HIP=OFF.")
  endif()
  return()
elseif(EXISTS "${hipify_found}")
  file(STRINGS "${hipify_found}" hipify_found ENCODING UTF-8 REGEX "^set.CMAKE_CUDA_COMPILER \".*/")
else()
  set(hipify_found "${CUDAToolkit_NVCC_EXECUTABLE}")
endif()
if(hipify_found AND NOT hipify_found MATCHES "/hipify_toolkit/")
  message(FATAL_ERROR "This folder was configured for NVIDIA. Use a new build folder for USE_HIP=ON.")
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
# No other flag names the GPUs, and only a change of flags has CMake build everything again.
string(MAKE_C_IDENTIFIER "HIPIFY_FOR_${hipify_gpus}" hipify_mark)
add_definitions(-D__HIP_PLATFORM_AMD__ -D${hipify_mark})
include_directories(SYSTEM "${HIPIFY_TOOLKIT}/include" ${hipify_rocm_headers})
link_directories("${HIPIFY_TOOLKIT}/lib64")
