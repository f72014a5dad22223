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
