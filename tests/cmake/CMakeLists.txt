# The project that the CI step 71-cmake-module builds and edits.
cmake_minimum_required(VERSION 3.21)
project(incremental LANGUAGES CXX HIP)
find_package(hip REQUIRED)
include(HipifyRs.cmake)

set_source_files_properties(src/second.cu PROPERTIES COMPILE_DEFINITIONS FACTOR=2)
hipify_rs_port(sources
  SOURCES src/first.cu src/second.cu src/main.cpp
  INCLUDE_DIRECTORIES "my include")
add_executable(program ${sources})
target_include_directories(program PRIVATE "my include")
target_link_libraries(program PRIVATE hip::host)

add_subdirectory(tool)
