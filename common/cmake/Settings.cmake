set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The program finds its workers beside itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(GPULAB_WERROR "Treat compiler warnings as errors" $ENV{GPULAB_WERROR})

add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${GPULAB_WERROR}>:-Werror>)
# A fused multiply-add would make the cases and references differ between compilers.
add_compile_options(-ffp-contract=off)
if(NOT CMAKE_BUILD_TYPE)
  # Nearly as fast to run as a release build, and much quicker to compile.
  add_compile_options(-O1)
endif()

option(GPULAB_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
if(GPULAB_SANITIZE)
  include(${CMAKE_CURRENT_LIST_DIR}/Sanitize.cmake)
endif()

# Compiles a target's sources one folder at a time, since most of a file's time goes on headers.
function(gpulab_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
