# The benchmarks behind docs/performance.md and docs/estimate.md.

gpulab_folder(grader/perf/bare PROGRAM bare-launch USES workers/opencl)
gpulab_folder(grader/perf/kit PROGRAM kit-bench USES grader/authoring LIBRARIES gpulab_labs)
add_dependencies(kit-bench bare-launch gpulab)
gpulab_folder(grader/perf/model PROGRAM gpulab-model-bench USES check/timing LIBRARIES gpulab_labs)
add_dependencies(gpulab-model-bench gpulab_workers)

# The benchmark of lab 11, with the peers that it finds.
gpulab_folder(grader/perf/peers PROGRAM gpulab-peers USES workers/launch/answer workers/opencl
  LIBRARIES CLI11::CLI11 Toml ${CMAKE_DL_LIBS})
if(NOT BUILD_TESTING)
  set_target_properties(gpulab-peers PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
# The lower rungs of the ladder are host code, and deserve a fair start.
target_compile_options(gpulab-peers PRIVATE -O2)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(gpulab-peers PRIVATE -mpopcnt)
endif()

# Built only on request, so that no other build rests on Boost or nvcc.
add_custom_target(gpulab-peer-libraries)

find_package(Boost CONFIG QUIET)
if(Boost_FOUND)
  add_library(gpulab-boost-peer MODULE EXCLUDE_FROM_ALL libraries/boost_peer.cpp)
  set_target_properties(gpulab-boost-peer PROPERTIES PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  target_link_libraries(gpulab-boost-peer PRIVATE Boost::headers OpenCL::OpenCL)
  add_dependencies(gpulab-peer-libraries gpulab-boost-peer)
endif()

find_program(GPULAB_NVCC nvcc PATHS /usr/local/cuda/bin)
if(GPULAB_NVCC)
  set(cub_peer ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gpulab-cub-peer.so)
  add_custom_command(OUTPUT ${cub_peer} DEPENDS libraries/cub_peer.cu peers/peer.hpp
    COMMAND ${GPULAB_NVCC} -O3 -std=c++17 -arch=native -shared -Xcompiler -fPIC
      ${CMAKE_CURRENT_SOURCE_DIR}/libraries/cub_peer.cu -o ${cub_peer})
  add_custom_target(gpulab-cub-peer DEPENDS ${cub_peer})
  add_dependencies(gpulab-peer-libraries gpulab-cub-peer)
endif()
