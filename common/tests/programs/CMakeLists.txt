# OpenCL programs as a user might write them, for the tests of `gpulab sanitize`. They know nothing
# of the kit, and have debug information for their lines.

function(gpulab_user_program source)
  cmake_path(GET source STEM name)
  add_executable(user-${name} ${source})
  target_compile_options(user-${name} PRIVATE -O0 -g1)
  target_compile_definitions(user-${name} PRIVATE CL_TARGET_OPENCL_VERSION=120 ${ARGN})
  target_link_libraries(user-${name} PRIVATE OpenCL::HeadersCpp OpenCL::OpenCL Threads::Threads)
  add_dependencies(gpulab-common-tests user-${name})
endfunction()

gpulab_user_program(sum.c)
# By default the header asks for OpenCL C 2.0, which PoCL 6 refuses.
gpulab_user_program(scenes.cpp CL_HPP_ENABLE_EXCEPTIONS CL_HPP_TARGET_OPENCL_VERSION=120
  CL_HPP_MINIMUM_OPENCL_VERSION=120 CL_HPP_CL_1_2_DEFAULT_BUILD)

find_path(BoostCompute_INCLUDE_DIR boost/compute.hpp)
if(BoostCompute_INCLUDE_DIR)
  gpulab_user_program(boost_compute.cpp)
  target_include_directories(user-boost_compute SYSTEM PRIVATE ${BoostCompute_INCLUDE_DIR})
endif()
