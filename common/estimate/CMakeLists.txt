gpulab_folder(estimate USES course)

# The kit's GPU is part of the program, so that an older handout has it too.
file(READ h100.gpu.toml shipped_gpu)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS h100.gpu.toml)
configure_file(shipped_gpu.cpp.in ${PROJECT_BINARY_DIR}/generated/shipped_gpu.cpp @ONLY)
target_sources(gpulab_estimate PRIVATE ${PROJECT_BINARY_DIR}/generated/shipped_gpu.cpp)
