add_executable(gpulab-model-bench model_bench.cpp)
target_link_libraries(gpulab-model-bench PRIVATE gpulab_labs gpulab_common)
add_dependencies(gpulab-model-bench gpulab_workers)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/common/cmake)
foreach(package CLI11 OpenCL OpenCLHeaders OpenCLHeadersCpp Toml)
  find_package(${package} REQUIRED)
endforeach()

# Only `ninja gpulab-peers` builds the benchmark of lab 11, with the peers that it finds.
add_executable(gpulab-peers EXCLUDE_FROM_ALL ../../common/device/devices.cpp)
gpulab_add_folders(gpulab-peers peers)
target_link_libraries(gpulab-peers PRIVATE gpulab_base CLI11::CLI11 OpenCL::HeadersCpp
  OpenCL::OpenCL Toml::Toml ${CMAKE_DL_LIBS})
# The lower rungs of the ladder are host code, and deserve a fair start.
target_compile_options(gpulab-peers PRIVATE -O2)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(gpulab-peers PRIVATE -mpopcnt)
endif()

find_package(Boost CONFIG QUIET)
if(Boost_FOUND)
  add_library(gpulab-boost-peer MODULE EXCLUDE_FROM_ALL libraries/boost_peer.cpp)
  set_target_properties(gpulab-boost-peer PROPERTIES PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  target_link_libraries(gpulab-boost-peer PRIVATE Boost::headers OpenCL::OpenCL)
  add_dependencies(gpulab-peers gpulab-boost-peer)
endif()

find_program(GPULAB_NVCC nvcc PATHS /usr/local/cuda/bin)
if(GPULAB_NVCC)
  set(cub_peer ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gpulab-cub-peer.so)
  add_custom_command(OUTPUT ${cub_peer} DEPENDS libraries/cub_peer.cu libraries/peer.hpp
    COMMAND ${GPULAB_NVCC} -O3 -std=c++17 -arch=native -shared -Xcompiler -fPIC
      ${CMAKE_CURRENT_SOURCE_DIR}/libraries/cub_peer.cu -o ${cub_peer})
  add_custom_target(gpulab-cub-peer DEPENDS ${cub_peer})
  add_dependencies(gpulab-peers gpulab-cub-peer)
endif()
