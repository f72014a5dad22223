# Finds the shared libraries of Clang and LLVM, in a version from 18 to 22.
#
#   GPULAB_LLVM_CONFIG   the llvm-config to use, in place of the first that has Clang beside it
#
# Defines the target ClangFrontEnd::ClangFrontEnd, and ClangFrontEnd_OPENCL_HEADER. LLVM's own CMake
# files would ask for many more packages.

set(GPULAB_LLVM_CONFIG "" CACHE STRING "The llvm-config of the simulator's Clang and LLVM")
if(GPULAB_LLVM_CONFIG)
  set(candidates ${GPULAB_LLVM_CONFIG})
else()
  set(candidates llvm-config-19 llvm-config-22 llvm-config-21 llvm-config-20 llvm-config-18
    llvm-config)
endif()

foreach(candidate IN LISTS candidates)
  execute_process(COMMAND ${candidate} --version --includedir --libdir
    OUTPUT_VARIABLE answer ERROR_QUIET)
  if(NOT answer MATCHES "^(18|19|2[0-2])\\.[^\n]*\n([^\n]+)\n([^\n]+)")
    continue()
  endif()
  set(major ${CMAKE_MATCH_1})
  set(includes ${CMAKE_MATCH_2})
  set(libraries ${CMAKE_MATCH_3})
  set(header ${libraries}/clang/${major}/include/opencl-c-base.h)
  if(EXISTS ${includes}/clang/Tooling/Tooling.h AND EXISTS ${includes}/llvm/IR/Module.h
      AND EXISTS ${libraries}/libclang-cpp.so AND EXISTS ${header})
    execute_process(COMMAND ${candidate} --libfiles --link-shared
      OUTPUT_VARIABLE ClangFrontEnd_LLVM_LIBRARY OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    set(ClangFrontEnd_OPENCL_HEADER ${header})
    break()
  endif()
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ClangFrontEnd
  REQUIRED_VARS ClangFrontEnd_LLVM_LIBRARY ClangFrontEnd_OPENCL_HEADER
  REASON_FAILURE_MESSAGE "The simulator needs Clang and LLVM, in a version from 18 to 22. On \
Debian: sudo apt-get install libclang-19-dev libclang-cpp19-dev llvm-19-dev")

if(ClangFrontEnd_FOUND AND NOT TARGET ClangFrontEnd::ClangFrontEnd)
  add_library(ClangFrontEnd::ClangFrontEnd INTERFACE IMPORTED)
  target_include_directories(ClangFrontEnd::ClangFrontEnd INTERFACE ${includes})
  target_link_libraries(ClangFrontEnd::ClangFrontEnd INTERFACE
    ${libraries}/libclang-cpp.so ${ClangFrontEnd_LLVM_LIBRARY})
  # Some builds of LLVM have no type information for a derived class to link against.
  target_compile_options(ClangFrontEnd::ClangFrontEnd INTERFACE -fno-rtti)
endif()
