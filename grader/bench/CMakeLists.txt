# The kit's own speed. docs/performance.md has the figures.
add_executable(bare-launch bare_launch.cpp)
target_link_libraries(bare-launch PRIVATE gpulab_base OpenCL::HeadersCpp OpenCL::OpenCL)

add_executable(kit-bench main.cpp check_speed.cpp class_speed.cpp simulation_speed.cpp stopwatch.cpp)
gpulab_compile_by_folder(kit-bench)
target_include_directories(kit-bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(kit-bench PRIVATE gpulab_labs gpulab_grader)
add_dependencies(kit-bench bare-launch gpulab)
