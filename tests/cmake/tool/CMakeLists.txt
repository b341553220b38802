# A generated header, and a source outside the folder of its CMakeLists.txt.
add_custom_command(OUTPUT made.h
  COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/made.txt" made.h
  DEPENDS made.txt
  VERBATIM)
hipify_rs_port(sources
  SOURCES ../src/tool.cpp "${CMAKE_CURRENT_BINARY_DIR}/made.h"
  INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}"
  OUTPUT_DIRECTORY ported
  OPTIONS --deny error)
add_library(tool OBJECT ${sources})
target_link_libraries(tool PRIVATE hip::host)
