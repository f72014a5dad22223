find_package(ClangFrontEnd REQUIRED)

# The machine needs no LLVM. It runs every large case, so it is always built for speed.
add_library(gpulab_machine STATIC)
gpulab_add_folders(gpulab_machine analysis built_ins code machine)
target_compile_options(gpulab_machine PRIVATE -O3 -fno-math-errno -fno-trapping-math)
target_link_libraries(gpulab_machine PUBLIC gpulab_base)

add_executable(gpulab-simulator main.cpp)
gpulab_add_folders(gpulab-simulator front)
file(READ ${ClangFrontEnd_OPENCL_HEADER} opencl_base_header)
configure_file(../cmake/opencl_header.cpp.in ${PROJECT_BINARY_DIR}/generated/opencl_header.cpp @ONLY)
target_sources(gpulab-simulator PRIVATE ${PROJECT_BINARY_DIR}/generated/opencl_header.cpp)
set_source_files_properties(${PROJECT_BINARY_DIR}/generated/opencl_header.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(gpulab-simulator PRIVATE gpulab_machine ClangFrontEnd::ClangFrontEnd)
add_dependencies(gpulab_workers gpulab-simulator)
