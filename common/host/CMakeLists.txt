# The machinery of host exercises. docs/host-exercises.md describes it.

add_library(gpulab_record STATIC)
gpulab_add_folders(gpulab_record record)
set_target_properties(gpulab_record PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(gpulab_record PUBLIC ..)
target_link_libraries(gpulab_record PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json
  OpenCL::Headers)
target_compile_definitions(gpulab_record PRIVATE CL_TARGET_OPENCL_VERSION=120)

add_library(gpulab-recorder MODULE)
gpulab_add_folders(gpulab-recorder recorder)
target_link_libraries(gpulab-recorder PRIVATE gpulab_record OpenCL::Headers ${CMAKE_DL_LIBS})
target_compile_definitions(gpulab-recorder PRIVATE CL_TARGET_OPENCL_VERSION=120
  CL_USE_DEPRECATED_OPENCL_1_1_APIS)
# As a layer it must reach its own functions, not the loader's of the same names.
target_link_options(gpulab-recorder PRIVATE LINKER:-Bsymbolic-functions)
set_target_properties(gpulab-recorder PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

add_executable(gpulab-host)
gpulab_add_folders(gpulab-host worker)
target_sources(gpulab-host PRIVATE ../device/devices.cpp)
target_link_libraries(gpulab-host PRIVATE gpulab_record gpulab_base OpenCL::HeadersCpp
  OpenCL::OpenCL ${CMAKE_DL_LIBS})
target_compile_definitions(gpulab-host PRIVATE CL_TARGET_OPENCL_VERSION=120)
set_target_properties(gpulab-host PROPERTIES BUILD_RPATH $ORIGIN)

add_dependencies(gpulab_workers gpulab-host gpulab-recorder)
