cmake_minimum_required(VERSION 3.21)
project(reduce LANGUAGES CXX CUDA)

add_executable(reduce src/main.cpp src/sum.cu)
target_include_directories(reduce PRIVATE include)
target_compile_features(reduce PRIVATE cxx_std_17 cuda_std_17)
set_target_properties(reduce PROPERTIES CUDA_ARCHITECTURES 80)
