# Ports CUDA sources to HIP at build time, into the build folder. `hipify-rs cmake-module` prints
# this file. It needs CMake 3.21, and the HIP language enabled.
#
#   hipify_rs_port(<variable>
#     SOURCES <file>...
#     [INCLUDE_DIRECTORIES <folder>...]  where the sources' headers are
#     [ROOT <folder>]                    holds all that is ported; default: PROJECT_SOURCE_DIR
#     [OUTPUT_DIRECTORY <folder>]        default: hipify/<variable> in the current build folder
#     [OPTIONS <argument>...])           more arguments for hipify-rs
#
# sets <variable> to the ported sources, for a target of the same CMakeLists.txt.
# HIPIFY_RS_EXECUTABLE names the command; by default it is looked for on the PATH.

cmake_policy(VERSION 3.21...4.0)

function(hipify_rs_port variable)
  cmake_parse_arguments(PARSE_ARGV 1 arg
    "" "ROOT;OUTPUT_DIRECTORY" "SOURCES;INCLUDE_DIRECTORIES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_SOURCES)
    message(FATAL_ERROR "hipify_rs_port: expected SOURCES and files after ${variable}")
  endif()
  if("${arg_SOURCES};${arg_INCLUDE_DIRECTORIES}" MATCHES "\\$<")
    message(FATAL_ERROR "hipify_rs_port: a path cannot be a generator expression")
  endif()
  if("--rename" IN_LIST arg_OPTIONS)
    message(FATAL_ERROR "hipify_rs_port: the ports keep their names, so --rename cannot be used")
  endif()
  find_program(HIPIFY_RS_EXECUTABLE hipify-rs REQUIRED DOC "The hipify-rs command")

  if(NOT DEFINED arg_ROOT)
    set(arg_ROOT "${PROJECT_SOURCE_DIR}")
  endif()
  _hipify_rs_locate("${arg_ROOT}" root)
  _hipify_rs_claim_mirror(${variable} "${arg_OUTPUT_DIRECTORY}" mirror)
  # A depfile cannot name a configuration that is yet to be written.
  file(GLOB configuration CONFIGURE_DEPENDS "${root}/hipify.toml")
  _hipify_rs_add_generating_target(generating_target)

  set(all_ported "")
  foreach(named IN LISTS arg_SOURCES)
    _hipify_rs_locate("${named}" source)
    _hipify_rs_mirrored("${source}" ported)
    if(ported STREQUAL source)
      message(FATAL_ERROR "hipify_rs_port: ${source} is outside the ROOT, ${root}")
    elseif(NOT ported IN_LIST all_ported)
      _hipify_rs_add_rule()
      list(APPEND all_ported "${ported}")
    endif()
  endforeach()
  set(${variable} "${all_ported}" PARENT_SCOPE)
endfunction()

# The functions below read the variables of hipify_rs_port.

# The absolute path with no link in it, as hipify-rs sees it.
function(_hipify_rs_locate path result)
  cmake_path(ABSOLUTE_PATH path)
  cmake_path(NORMAL_PATH path OUTPUT_VARIABLE located)
  if(EXISTS "${path}")
    file(REAL_PATH "${path}" located)
  endif()
  set(${result} "${located}" PARENT_SCOPE)
endfunction()

# A path's twin in the mirror. One outside the root stays as it is.
function(_hipify_rs_mirrored path result)
  cmake_path(IS_PREFIX root "${path}" is_inside)
  if(is_inside)
    file(RELATIVE_PATH relative "${root}" "${path}")
    set(path "${mirror}/${relative}")
  endif()
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

# Each call has a mirror of its own, since calls can port one header in different ways.
function(_hipify_rs_claim_mirror name chosen result)
  get_property(taken GLOBAL PROPERTY _HIPIFY_RS_MIRRORS)
  if(chosen STREQUAL "")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/hipify/${name}")
    set(nth 1)
    while(folder IN_LIST taken)
      math(EXPR nth "${nth} + 1")
      set(folder "${CMAKE_CURRENT_BINARY_DIR}/hipify/${name}-${nth}")
    endwhile()
  else()
    get_filename_component(folder "${chosen}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    if(folder IN_LIST taken)
      message(FATAL_ERROR "hipify_rs_port: another call already ports into ${folder}")
    endif()
  endif()
  set_property(GLOBAL APPEND PROPERTY _HIPIFY_RS_MIRRORS "${folder}")
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# A generated header must exist before any source that may include it is ported. To depend on a
# target gives that order, and ports nothing again that does not include it.
function(_hipify_rs_add_generating_target result)
  set(generated "")
  foreach(named IN LISTS arg_SOURCES)
    get_property(is_generated SOURCE "${named}" PROPERTY GENERATED)
    _hipify_rs_locate("${named}" source)
    if(is_generated OR NOT EXISTS "${source}")
      list(APPEND generated "${source}")
    endif()
  endforeach()
  set(target "")
  if(generated)
    get_property(mirrors GLOBAL PROPERTY _HIPIFY_RS_MIRRORS)
    list(LENGTH mirrors nth)
    set(target hipify_rs_inputs_${nth})
    add_custom_target(${target} DEPENDS ${generated})
  endif()
  set(${result} "${target}" PARENT_SCOPE)
endfunction()

# The rule that makes `ported` from `source`, and the properties with which it is compiled.
function(_hipify_rs_add_rule)
  foreach(property COMPILE_DEFINITIONS COMPILE_FLAGS COMPILE_OPTIONS HEADER_FILE_ONLY LANGUAGE)
    get_property(value SOURCE "${named}" PROPERTY ${property})
    if(property STREQUAL "LANGUAGE" AND (value STREQUAL "CUDA" OR source MATCHES "\\.cu$"))
      set(value HIP)
    endif()
    if(NOT "${value}" STREQUAL "")
      set_property(SOURCE "${ported}" PROPERTY ${property} "${value}")
    endif()
  endforeach()

  # A source's own folders come before its target's, so a ported header hides its original.
  get_property(own_folders SOURCE "${named}" PROPERTY INCLUDE_DIRECTORIES)
  set(include_flags "")
  foreach(folder IN LISTS own_folders arg_INCLUDE_DIRECTORIES)
    _hipify_rs_locate("${folder}" folder)
    _hipify_rs_mirrored("${folder}" twin)
    list(APPEND include_flags -I "${folder}")
    set_property(SOURCE "${ported}" APPEND PROPERTY INCLUDE_DIRECTORIES "${twin}")
  endforeach()

  file(RELATIVE_PATH name "${root}" "${source}")
  string(MD5 id "${ported}")
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/hipify-${id}.d")
  add_custom_command(
    OUTPUT "${ported}"
    COMMAND "${HIPIFY_RS_EXECUTABLE}" port --format short --root "${root}" --out-dir "${mirror}"
      --force --follow-includes --depfile "${depfile}" ${include_flags} ${arg_OPTIONS} "${source}"
    DEPENDS "${source}" "${HIPIFY_RS_EXECUTABLE}" ${configuration} ${generating_target}
    DEPFILE "${depfile}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Porting ${name} to HIP"
    VERBATIM)
endfunction()
